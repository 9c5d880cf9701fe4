"""Makes .venv and installs a requirements file into it, unless that has been done already.

It runs before anything is installed, on any system, so it uses the standard library alone.
"""

import filecmp
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

INSTALLING = """Installing what Recreo needs. This takes a minute or two, once.
Instalando lo que Recreo necesita. Tarda un minuto o dos, solo esta vez.
Installation de ce dont Recreo a besoin. Une ou deux minutes, cette fois seulement."""
FAILED = """That did not work. The first start needs the internet, and Python {versions}.
No ha funcionado. El primer arranque necesita internet y Python {versions}.
Cela n'a pas marché. Le premier démarrage demande internet et Python {versions}."""


def main(name: str = "requirements.txt") -> None:
    wanted, installed = ROOT / name, HOME / name
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(HOME, with_pip=True, clear=True, symlinks=sys.platform != "win32")
    if installed.exists() and filecmp.cmp(wanted, installed, shallow=False):
        return
    print(INSTALLING, file=sys.stderr)
    # Wheels only: a missing one is then a plain message, not a compiler's traceback.
    install = ["install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
    if subprocess.call([PYTHON, "-m", "pip", *install, "--requirement", wanted]):
        sys.exit(FAILED.format(versions="3.11-3.15"))
    shutil.copy(wanted, installed)


if __name__ == "__main__":
    main(*sys.argv[1:])
