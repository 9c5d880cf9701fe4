import re
from collections import defaultdict

import polib
import pytest

from scripts import messages_update as messages

PLACEHOLDER = re.compile(r"%\(\w+\)[sdr]|%[sdr]|\{\w+\}")
CATALOGUES = [(owner, domain) for owner in messages.owners() for domain in messages.DOMAINS]


def translated(owner, language, domain):
    path = messages.catalogue_path(owner, language, domain)
    entries = polib.pofile(str(path)).translated_entries() if path.exists() else []
    return {(entry.msgctxt, entry.msgid): entry for entry in entries}


@pytest.mark.parametrize(
    ("owner", "domain"), CATALOGUES, ids=lambda part: getattr(part, "name", part)
)
def test_every_string_is_translated_with_its_placeholders(owner, domain):
    strings = messages.extract(owner, domain)
    for language in messages.PLURALS:
        known = translated(owner, language, domain)
        missing = [each.msgid for each in strings if (each.msgctxt, each.msgid) not in known]
        assert not missing, f"Run scripts/messages, and translate these to {language}"
        for entry in known.values():
            expected = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
            *singular, last = entry.msgstr_plural.values() or [entry.msgstr]
            assert set(PLACEHOLDER.findall(last)) == expected, last
            assert all(set(PLACEHOLDER.findall(text)) <= expected for text in singular), last


def test_every_source_file_belongs_to_a_catalogue():
    owned = {path for owner, domain in CATALOGUES for path in messages.sources(owner, domain)}
    packages = [found.parent for found in messages.ROOT.glob("*/__init__.py")]
    orphans = [
        path
        for package in packages
        for path in package.rglob("*.py")
        if package.name not in ("benchmarks", "testing")
        and not messages.NOT_READ_BY_PEOPLE & set(path.relative_to(messages.ROOT).parts)
        and path not in owned
        and "gettext" in path.read_text()
    ]
    assert not orphans


@pytest.mark.parametrize("domain", messages.DOMAINS)
@pytest.mark.parametrize("language", messages.PLURALS)
def test_apps_agree_on_the_strings_that_they_share(language, domain):
    """Django merges all catalogues, so one app's word would show in the other's pages."""
    readings = defaultdict(dict)
    for owner in messages.owners():
        for key, entry in translated(owner, language, domain).items():
            readings[key][entry.msgstr or entry.msgstr_plural[1]] = owner.name

    assert {key: texts for key, texts in readings.items() if len(texts) > 1} == {}
