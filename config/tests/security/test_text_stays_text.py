"""Follows every route and link, and looks for the school's nasty text acting as more than text."""

import csv
import io
import re
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import openpyxl
import pypdf
import pytest

from config.tests.security.routes import Visitor, site_routes

MARK = "<x-evil>"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.faults, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        names = dict(attributes)
        if tag == "x-evil" or "onevil" in names:
            self.faults.append(f"became markup in <{tag}>")
        is_code = tag == "script" and "src" not in names and names.get("type") != "application/json"
        if is_code or tag == "style" or "style" in names:
            self.faults.append(f"has inline code in <{tag}>, which the policy refuses")
        if urlsplit(names.get("src") or "").netloc:
            self.faults.append(f"loads {names['src']} from another host")
        if tag == "a" and names.get("href"):
            self.links.append(names["href"])

    def handle_data(self, data):
        self.text += data


def read_page(content):
    page = Page(content.decode())
    return page.text, page.faults


def read_csv(content):
    text = content.decode("utf-8-sig")
    separator = max(",;\t", key=text.partition("\n")[0].count)
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    broken = [cell for cell in cells if cell.startswith(("=", "X-Evil"))]
    return text, [f"has the cell {cell!r}" for cell in broken[:1]]


def read_workbook(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    cells = [cell for sheet in book for row in sheet for cell in row if MARK in str(cell.value)]
    formulas = [f"has a formula in {cell.coordinate}" for cell in cells if cell.data_type == "f"]
    return "".join(cell.value for cell in cells), formulas[:1]


def read_pdf(content):
    pages = pypdf.PdfReader(io.BytesIO(content)).pages
    text = re.sub(r"\s", "", "".join(page.extract_text() for page in pages))
    swallowed = text.count("=1+") > text.count("=1+<")
    return text, ["lost a tag, which it took for markup"] if swallowed else []


READERS = {"html": read_page, "csv": read_csv, "sheet": read_workbook, "pdf": read_pdf}


def test_the_readers_notice_what_they_look_for():
    assert read_page(b"<p><x-evil></p>")[1]
    assert read_page(b"<p title='a' onevil='b'>")[1]
    assert read_csv(b"name\n=1+1")[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("role", "kinds"),
    [("student", {"html", "pdf"}), ("teacher", set(READERS)), ("admin", {"html"})],
)
def test_markup_formulas_and_line_breaks_stay_text(school, role, kinds):
    visitor = Visitor(getattr(school, role))
    ahead = [f"/report/?message={school.message.pk}"]
    for route in site_routes():
        ahead += {route.address(school, extension=extension) for extension in ("xlsx", "csv")}
    seen, shown, faults = Counter(), set(), []

    while ahead:
        address = ahead.pop()
        shape = re.sub(r"\d+", "0", address)
        seen[shape] += 1
        if seen[shape] > 2 or ("/admin/" in address and "?" in address):
            continue
        response = visitor.visit("get", address)
        found = [f"broke the header {name}" for name, it in response.items() if "\n" in it]
        found += [f"failed: {response.exc_info[1]!r}"] if response.exc_info else []
        kind = next((kind for kind in READERS if kind in response.get("Content-Type", "")), None)
        if kind and response.status_code == 200:
            text, more = READERS[kind](response.content)
            found += more
            shown |= {kind} if MARK in text else set()
        if kind == "html":
            links = [urljoin(address, link).partition("#")[0] for link in Page(response.text).links]
            ahead += [link for link in links if link.startswith("/") and "next=" not in link]
        faults += [f"{address} {fault}" for fault in found]

    assert not faults, "\n".join(sorted(set(faults)))
    assert shown >= kinds
