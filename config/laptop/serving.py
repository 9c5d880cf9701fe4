"""The keeper's child process, which imports nothing of the site before Django is set up."""

from django.core.management import execute_from_command_line

from live.processes import end_with_parent


def serve(port: int, lan: bool) -> None:
    end_with_parent()
    execute_from_command_line(["recreo", "serve", f"--port={port}", *["--lan"] * lan])
