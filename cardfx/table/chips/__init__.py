"""What a betting game adds to a table: chips, payments, the dealer's button and turn timers."""
