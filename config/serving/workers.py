"""Keeps several serving processes alive on one listening socket."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from prometheus_client import multiprocess

from live import metrics
from live.processes import end_with_parent

log = logging.getLogger(__name__)

RESTART_PAUSE_SECONDS = 0.5


def supervise(server: str, listener: socket.socket, count: int) -> None:
    with tempfile.TemporaryDirectory(prefix="recreo-metrics-") as shared:
        os.environ[metrics.SHARED_FOLDER] = shared
        _keep_alive(server, listener, count)


def _keep_alive(server: str, listener: socket.socket, count: int) -> None:
    def start() -> BaseProcess:
        worker = multiprocessing.get_context("spawn").Process(target=_work, args=(server, listener))
        worker.start()
        return worker

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    workers = [start() for _ in range(count)]
    try:
        while wait([worker.sentinel for worker in workers]):
            time.sleep(RESTART_PAUSE_SECONDS)
            for place, worker in enumerate(workers):
                if not worker.is_alive():
                    log.warning(
                        "Worker %s ended with %s; replacing it", worker.pid, worker.exitcode
                    )
                    multiprocess.mark_process_dead(worker.pid)
                    workers[place] = start()
    except KeyboardInterrupt:
        pass
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _work(server: str, listener: socket.socket) -> None:
    end_with_parent()
    django.setup()

    from config.serving import servers

    servers.run(server, listener)
