"""`cardfx bench`: cardfx beside its peers."""
