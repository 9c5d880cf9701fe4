import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """Has this child process end when its parent does, even by `kill -9`."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
