import re
from collections import Counter
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace
from pypdf import PdfReader

from modulopoly import standard
from modulopoly.box import box_pdf
from modulopoly.edition import Question

A4_WIDTH = 595.28


@pytest.fixture(scope="module")
def pages():
    return PdfReader(BytesIO(box_pdf(standard.edition("en")).content)).pages


def text_of(pages):
    return " ".join(" ".join(page.extract_text().split()) for page in pages)


def places_of(page, words):
    found = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip() in words:
            found.append((text_matrix[4], text_matrix[5]))

    page.extract_text(visitor_text=note)
    return found


@pytest.mark.slow
def test_the_box_holds_every_card_and_note(pages):
    edition, text = standard.edition("en"), text_of(pages)
    assert all(card.text in text for card in edition.chance)
    assert all(card.question in text and card.answer in text for card in edition.questions)
    assert Counter(
        re.findall(r"Module (Red|Blue|Green|Yellow)", text_of(pages[18:26]))
    ) == dict.fromkeys(("Red", "Blue", "Green", "Yellow"), 9)

    # A note's figure is drawn twice: its outline, and then its fill.
    figures = Counter(re.findall(r"points (\d+?) ?\1\b", text_of(pages[30:40])))
    assert figures == {"50": 100, "100": 70, "200": 60, "500": 20}


def test_the_cover_says_which_pages_go_on_both_sides(pages):
    assert "pages 1 to 26 on both sides" in text_of(pages[:1])
    assert "Board, sheet 1 of 4" in text_of(pages[26:27])


def test_a_lone_cards_back_is_behind_it_when_the_sheet_is_flipped():
    edition = replace(standard.edition("en"), questions=(Question("?", ("a", "b"), "a"),))
    face, back = PdfReader(BytesIO(box_pdf(edition).content)).pages[8:10]

    [(face_x, _)], [(back_x, _)] = places_of(face, ["Question 1"]), places_of(back, ["Question"])

    assert face_x < A4_WIDTH / 2 < back_x


def test_the_command_prints_a_files_questions_whole_and_reports_missing_letters(tmp_path):
    long = " ".join(f"λέξη{n} ≤" for n in range(90))
    (tmp_path / "q").write_text(f"{long} <b> 漢 {{=Да ~Нет}}\n\nDiscuss. {{}}", "utf-8")
    errors = StringIO()

    call_command(
        "modulopoly_box", questions=str(tmp_path / "q"), output=tmp_path / "box.pdf", stderr=errors
    )

    assert f"{long} <b>" in text_of(PdfReader(tmp_path / "box.pdf").pages[8:9])
    assert "U+6F22" in errors.getvalue()
    assert "essay" in errors.getvalue()


def test_a_file_with_no_question_leaves_no_pdf(tmp_path):
    (tmp_path / "q").write_text("Nothing here")

    with pytest.raises(CommandError):
        call_command("modulopoly_box", questions=str(tmp_path / "q"), output=tmp_path / "box.pdf")

    assert not (tmp_path / "box.pdf").exists()
