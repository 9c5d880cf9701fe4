"""Django's SQLite backend, with this process's writers waiting in a queue."""
