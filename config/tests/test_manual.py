import re
from posixpath import dirname, join, normpath
from urllib.parse import unquote

from accounts import menus
from config import manual


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading_that_the_site_serves(client, db):
    pages = {name: client.get(f"/help/{name}").text for name in manual.pages()}
    broken = []
    for name, page in pages.items():
        for target, anchor in re.findall(r'<a href="(?!https?:|/)([^"#]*)#?([^"]*)"', page):
            there = pages.get(normpath(join(dirname(name), target)) if target else name)
            if there is None or (anchor and f'id="{unquote(anchor)}"' not in there):
                broken.append(f"{name}: {target}#{anchor}")

    assert broken == []
    assert client.get("/help/../pyproject.toml").status_code == 404


def test_a_pages_help_is_in_the_readers_language(client, db):
    wanted = {link.help for links in menus._links.values() for link in links if link.help}
    assert {f"{name}.md" for name in wanted} <= manual.pages().keys()

    found = [
        client.get("/help/?about=polls", HTTP_ACCEPT_LANGUAGE=each).url for each in ("es", "fr")
    ]

    assert found == ["/help/es/sondeos.md", "/help/polls.md"]
