"""A page that holds its thread and its database connection for as long as a file exists."""

import os
import time
from pathlib import Path

from django.db import connection
from django.http import HttpResponse
from django.urls import path

from config import urls


def slow(request):
    connection.ensure_connection()
    gate = Path(os.environ["SLOW_PAGE_GATE"])
    with gate.open("a") as visits:
        visits.write("+")
    while gate.exists():
        time.sleep(0.05)
    return HttpResponse("done")


urlpatterns = [path("slow/", slow), *urls.urlpatterns]
