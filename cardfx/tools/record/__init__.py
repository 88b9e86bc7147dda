"""`cardfx record`: clips and filmstrips on an exact clock."""
