"""What /metrics reports, in Prometheus's format."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

sockets = Gauge("recreo_open_sockets", "Open WebSockets", multiprocess_mode="livesum")
moves = Counter("recreo_moves", "Moves committed", ["game"])
failed_commits = Counter("recreo_failed_commits", "Batches of moves that could not be saved")
commit_seconds = Histogram("recreo_commit_seconds", "Time to commit moves", buckets=_SECONDS)
broadcast_seconds = Histogram(
    "recreo_broadcast_seconds", "Time to write a view to a table's sockets", buckets=_SECONDS
)


def report() -> bytes:
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    all_workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(all_workers)
    return generate_latest(all_workers)
