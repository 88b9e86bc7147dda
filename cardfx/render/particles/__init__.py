"""Drawing particles."""
