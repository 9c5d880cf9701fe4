"""Reads a file that a test spells out."""

import base64

from classroom.bank.files import read_bank
from classroom.bank.management.commands.read_bank import record_of
from classroom.bank.tests.examples import picture_file

PNG = base64.b64encode(picture_file()).decode()


def read(file):
    return read_bank(file.encode() if isinstance(file, str) else file, "file")


def only(file):
    """Its one question, of which there is nothing to remark."""
    found = read(file)
    assert [str(remark) for remark in found.remarks] == []
    [entry] = found.entries
    return entry.content


def said(content):
    """Kind, text, right and wrong, as the command prints them."""
    return tuple(record_of(content).values())


def xml_question(kind, text, *answers, more="", markup="html"):
    """Each answer is a text and its percentage."""
    body = "".join(f'<answer fraction="{n}"><text>{each}</text></answer>' for each, n in answers)
    text, mark, files = text.partition("<file ")
    inner = f"<text><![CDATA[{text}]]></text>{mark}{files}"
    asked = f'<questiontext format="{markup}">{inner}</questiontext>'
    return f'<question type="{kind}">{asked}{body}{more}</question>'


def quiz(*questions):
    return '<?xml version="1.0"?>\n<quiz>\n' + "\n".join(questions) + "\n</quiz>"
