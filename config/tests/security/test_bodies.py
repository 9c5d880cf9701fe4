import contextlib
import http.client
import json

import pytest


@pytest.mark.parametrize("server", ["daphne", "uvicorn"])
def test_the_server_leaves_bodies_to_the_sites_own_limits(start_site, server):
    site = start_site("--server", server)

    def post(body, kind):
        connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
        connection.request("POST", "/api/v1/auth/token/", body, {"Content-Type": kind})
        reply = connection.getresponse()
        with contextlib.closing(connection):
            return reply.status, json.load(reply)["code"]

    upload = "multipart/form-data; boundary=b"
    assert post(b"--b--\r\n", upload) == (415, "unsupported_media_type")
    assert post(bytes(5 * 2**20), "application/json") == (413, "too_large")
    assert post((bytes(2**20) for _ in range(40)), upload) == (413, "too_large")
