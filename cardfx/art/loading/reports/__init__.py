"""What `cardfx deck` says and draws."""
