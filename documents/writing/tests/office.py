"""LibreOffice, as an independent reader and writer of workbooks."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def converted(files, extension):
    """Opens each of `files`, by name, with LibreOffice's own settings, and saves it again."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", extension, "--outdir", "out"]
        subprocess.run([*command, *files], cwd=folder, check=True, capture_output=True, timeout=300)
        return [(folder / "out" / f"{Path(n).stem}.{extension}").read_bytes() for n in files]
