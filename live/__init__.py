"""The hub: tells this process's open sockets what has changed.
It knows nothing of people or games."""
