"""Changes to the gradebook. Each is one transaction, and leaves a line in the staff log."""
