import gzip
import json
import re
import socket
import urllib.error
import urllib.request

import pytest
from django.core.management import call_command

from config.serving import lan


def get(url, **headers):
    try:
        return urllib.request.urlopen(urllib.request.Request(url, headers=headers), timeout=30)
    except urllib.error.HTTPError as refusal:
        return refusal


def test_a_first_start_prints_a_link_that_makes_the_admin(install, start_site):
    site = start_site(**install("fresh").environment)

    [link] = re.findall(r"http://\S+/first-admin/\S+", site.output)

    assert get(link).status == 200


def test_serve_says_why_it_cannot_start(install):
    site = install("fresh")
    assert "needs PostgreSQL and Redis" in site.refuses("serve", "--workers", 2)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in site.refuses("serve", "--port", port)


def test_the_rooms_own_network_comes_before_bridges_and_tunnels():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "192.168.1.20"),
    ]

    assert lan.likeliest_first(interfaces) == ["192.168.1.20", "172.17.0.1", "169.254.3.4"]


@pytest.mark.parametrize(
    "vpn",
    ["Cisco AnyConnect Virtual Miniport", "Fortinet SSL VPN Adapter", "utun4", "Nobody Knows Inc."],
)
def test_the_wifi_comes_before_a_vpn(vpn):
    interfaces = [(vpn, "10.8.0.2"), ("Intel(R) Wi-Fi 6 AX201", "150.214.4.20")]

    assert lan.likeliest_first(interfaces)[0] == "150.214.4.20"


def test_static_files_are_compressed_and_checked_at_each_use(site):
    url = f"{site.url}/static/recreo/socket.js"
    plain, packed = get(url), get(url, **{"Accept-Encoding": "gzip"})

    assert plain.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert gzip.decompress(packed.read()) == plain.read()
    assert get(url, **{"If-None-Match": plain.headers["ETag"]}).status == 304
    assert get(f"{site.url}/static/../manage.py").status == 404


def test_metrics_need_their_token_and_logs_can_be_json(start_site):
    site = start_site(
        RECREO_METRICS_TOKEN="ours", RECREO_LOG_FORMAT="json", RECREO_LOG_LEVEL="info"
    )

    assert get(f"{site.url}/metrics").status == 404
    assert get(f"{site.url}/metrics", Authorization="Bearer theirs").status == 404
    assert (
        b"recreo_open_sockets 0" in get(f"{site.url}/metrics", Authorization="Bearer ours").read()
    )
    logged = [json.loads(line) for line in site.output.splitlines() if line.startswith("{")]
    assert {entry["level"] for entry in logged} == {"info"}


@pytest.mark.parametrize(("language", "text"), [("es", "Aquí no hay nada"), ("fr", "rien ici")])
def test_an_error_page_speaks_the_browsers_language(client, db, language, text):
    answer = client.get("/nowhere/", headers={"Accept-Language": language})

    assert answer.status_code == 404
    assert text in answer.text


def test_the_models_match_their_migrations(db):
    call_command("makemigrations", check=True, dry_run=True)
