"""Finds the strings that people read, and files each in the catalogue of the app that owns it."""

import subprocess
import sys
import tempfile
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PLURALS = {"es": "nplurals=2; plural=(n != 1);", "fr": "nplurals=2; plural=(n > 1);"}
DOMAINS = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
KEYWORDS = [
    *("_", "gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3"),
]
NOT_READ_BY_PEOPLE = {"tests", "migrations", "vendor"}


def owners() -> list[Path]:
    """Each app's folder, and the root for the site's own strings."""
    packages = [found.parent for found in ROOT.glob("*/__init__.py")]
    return [ROOT, *sorted(found.parent for app in packages for found in app.rglob("locale"))]


def sources(owner: Path, domain: str) -> list[Path]:
    folders = [ROOT / name for name in ("config", "old_names", "refusals", "templates", "static")]
    inner = [other for other in owners() if owner in other.parents]
    return sorted(
        path
        for folder in (folders if owner == ROOT else [owner])
        for path in folder.rglob("*")
        if path.suffix in DOMAINS[domain]
        and not NOT_READ_BY_PEOPLE & set(path.relative_to(ROOT).parts)
        and not any(other in path.parents for other in inner)
    )


def extract(owner: Path, domain: str) -> polib.POFile:
    if not (paths := sources(owner, domain)):
        return polib.POFile()
    with tempfile.TemporaryDirectory() as scratch:
        for number, path in enumerate(paths):
            if path.suffix in (".html", ".txt"):
                paths[number] = Path(scratch, f"{number}.py")
                paths[number].write_text(templatize(path.read_text("utf-8")), "utf-8")
        command = ["xgettext", "-o-", "--from-code=UTF-8", "--no-location", "-cTranslators"]
        command += [f"--keyword={keyword}" for keyword in KEYWORDS]
        found = subprocess.run([*command, *paths], capture_output=True, check=True).stdout
    return polib.pofile(found.decode()) if found else polib.POFile()


def catalogue_path(owner: Path, language: str, domain: str) -> Path:
    return owner / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def update(owner: Path) -> None:
    for domain in DOMAINS:
        strings = extract(owner, domain)
        for language, plurals in PLURALS.items():
            path = catalogue_path(owner, language, domain)
            if not strings:
                path.unlink(missing_ok=True)
                continue
            catalogue = polib.pofile(str(path)) if path.exists() else polib.POFile()
            catalogue.merge(strings)
            catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
            catalogue.wrapwidth = 0
            catalogue.metadata = {
                "Language": language,
                "Content-Type": "text/plain; charset=UTF-8",
                "Plural-Forms": plurals,
            }
            path.parent.mkdir(parents=True, exist_ok=True)
            catalogue.save(str(path))
            if missing := len(catalogue.untranslated_entries()):
                print(f"{path.relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    settings.configure()
    for name in sys.argv[1:]:
        (ROOT / name / "locale").mkdir(exist_ok=True)
    for folder in [(ROOT / name).resolve() for name in sys.argv[1:]] or owners():
        update(folder)
