"""Other ways to send the same bytes to the same number of clients."""
