import os
import subprocess
import sys

import pytest
from django.conf import settings


@pytest.mark.slow
def test_check_deploy_is_clean_behind_a_tls_proxy():
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "RECREO_DEBUG": "0",
        "RECREO_TLS_PROXY": "1",
        "RECREO_HOSTS": "recreo.example.org",
    }
    command = [sys.executable, settings.CODE_DIR / "manage.py", "check", "--deploy"]

    done = subprocess.run(command, env=environment, capture_output=True, text=True)

    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_every_page_forbids_scripts_and_styles_from_elsewhere(db, client):
    for route in ("/", "/sign-in/", "/api/", "/nothing/"):
        policy = client.get(route)["Content-Security-Policy"]

        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
