"""The one folder that holds the database, the secret key and uploads."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def locate() -> Path:
    chosen = os.environ.get("RECREO_DATA")
    folder = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("recreo", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"The data folder {folder} cannot be made: {error.strerror}. Set RECREO_DATA."
        ) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and then moved, so that no process ever reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
