"""The files in deploy/, and what a school's set-up asks of the site."""

import re
import shutil
import ssl
import subprocess
import time
import urllib.error
import urllib.request

import psycopg
import pytest
import yaml
from django.conf import settings
from django.db import connection, transaction

from accounts.moderation.models import Act
from accounts.moderation.names import naming
from config.serving import connections
from testing.services import free_port

DEPLOY = settings.CODE_DIR / "deploy"


def test_the_health_check_answers_under_any_host_and_nothing_else_does(client, db):
    assert client.get("/healthz", headers={"host": "10.1.2.3:8000"}).status_code == 200
    assert client.get("/", headers={"host": "10.1.2.3:8000"}).status_code == 400


def test_compose_keeps_the_proxy_on_its_own_network_and_the_password_out_of_the_url():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]

    assert "network_mode" not in services["proxy"]
    assert "ports" not in services["recreo"]
    assert "PASSWORD" not in services["recreo"]["environment"]["DATABASE_URL"]


def test_the_units_user_is_the_one_that_is_made():
    [user] = re.findall(r"^User=(\w+)", (DEPLOY / "recreo.service").read_text(), re.MULTILINE)

    assert f"\nu {user} " in (DEPLOY / "recreo.sysusers").read_text()


def test_a_password_that_breaks_the_url_is_explained_and_not_shown(install):
    said = install("fresh", "postgres://recreo:hunter/2@127.0.0.1/recreo").refuses("audit")

    assert "PGPASSWORD" in said
    assert "hunter" not in said


@pytest.mark.parametrize("workers", [2, 4, 8])
def test_workers_together_stay_within_postgresqls_usual_limit(workers):
    assert connections.needed(connections.share(97, workers), workers) <= 97


def test_serve_shrinks_its_pools_to_fit(own_services, install, start_site):
    database, relay = own_services
    database.stop()
    database.command.append("-cmax_connections=40")
    database.start()
    environment = install("school", database.url).environment | {"REDIS_URL": relay.url}

    site = start_site("--workers", "2", **environment)

    assert f"Each will open at most {connections.share(37, 2)}." in site.output
    psycopg.connect(database.url).close()


def test_a_search_of_the_log_opens_its_cursor_in_a_transaction(
    transactional_db, make_user, monkeypatch
):
    """PgBouncer gives each transaction a connection, and a cursor lives in one."""
    make_user("ana")
    opened, chunked = [], type(transaction.get_connection()).chunked_cursor

    def watched(self):
        opened.append(self.in_atomic_block or self.connection.in_transaction)
        return chunked(self)

    monkeypatch.setattr(type(transaction.get_connection()), "chunked_cursor", watched)
    naming("ana", Act.objects.all())

    assert opened == [True]
    assert not connection.in_atomic_block


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_nginx_outlives_a_restart_and_logs_no_link(start_site, tmp_path):
    site, port = start_site(RECREO_TLS_PROXY="1"), free_port()
    key, certificate = tmp_path / "tls/privkey.pem", tmp_path / "tls/fullchain.pem"
    key.parent.mkdir()
    make = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    (tmp_path / "upstream.conf").write_text(f"set $recreo 127.0.0.1:{site.port};")
    ours = (DEPLOY / "nginx.conf").read_text().replace("/etc/recreo", str(tmp_path))
    ours = ours.replace("listen 443", f"listen 127.0.0.1:{port}")
    ours = ours.replace("listen 80", f"listen 127.0.0.1:{free_port()}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ours = ours.replace("http {", "http {" + "".join(f"{k}_temp_path {k};" for k in kinds))
    (tmp_path / "nginx.conf").write_text(ours)
    trust = ssl.create_default_context(cafile=certificate)

    def status(path):
        for _ in range(100):
            try:
                return urllib.request.urlopen(
                    f"https://127.0.0.1:{port}{path}", context=trust
                ).status
            except urllib.error.HTTPError as refusal:
                return refusal.status
            except OSError:
                time.sleep(0.1)
        return None

    command = ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    command += ["-g", f"daemon off; pid {tmp_path / 'pid'};"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nginx:
        try:
            assert status("/sign-in/?next=/") == 200
            site.stop()
            assert status("/reset/one-time-link/") == 502
            site.start()
            assert status("/sign-in/") == 200
        finally:
            nginx.terminate()
        assert "one-time-link" not in nginx.stderr.read()
