import time


def now() -> int:
    """Milliseconds since the epoch: the unit of every deadline and stamp."""
    return time.time_ns() // 1_000_000


def stamp() -> float:
    return time.time() * 1000
