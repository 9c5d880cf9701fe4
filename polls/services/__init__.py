"""What is done to a poll from outside its live screens."""
