"""Calls made at the same moment, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from refusals import Refused


def at_once(*calls):
    """What each call returns, or the code of its refusal. Needs `django_db(transaction=True)`."""
    together = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            together.wait()
            return call()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
