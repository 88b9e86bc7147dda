"""`cardfx check`: whether cardfx draws correctly on this machine."""
