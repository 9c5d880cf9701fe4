"""Each is one transaction. Lock the activity before any of its attempts."""
