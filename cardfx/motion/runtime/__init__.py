"""The clock, and the playbacks and scripts that run on it."""
