import io

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from pypdf import PdfReader

from classroom.terms.term_file import Entry, export_terms, read_terms
from quiz.cards import cards_pdf


def pages(entries):
    reader = PdfReader(io.BytesIO(cards_pdf(entries, "Cards").content))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def test_a_card_shows_all_of_its_term():
    [page] = pages([Entry("vector<int>", "3", "Σειρά", "∀x ∈ ℝ, x² ≥ 0 & Жук")])
    assert page.startswith("Topic 3 vector<int> Σειρά ∀x ∈ ℝ, x² ≥ 0 & Жук 1 2 3 4 5 6 7 8 Up to 8")


def test_cards_go_four_to_a_page_in_the_order_of_their_topics():
    first, second = pages([Entry(f"term{n}", str(n), "", "x") for n in (10, 2, 9, 1, 3)])
    assert [word for word in first.split() if word[4:].isdigit()] == [
        "term1",
        "term2",
        "term3",
        "term9",
    ]
    assert "term10" in second


@pytest.mark.parametrize(("count", "remarks"), [(120, 0), (3000, 1)])
def test_a_long_description_shrinks_and_then_takes_more_cards(count, remarks):
    words = [f"w{n}" for n in range(count)]
    entries = [Entry("Long", "1", "", " ".join(words))]

    printed = [word for word in " ".join(pages(entries)).split() if word in set(words)]

    assert printed == words
    assert len(cards_pdf(entries, "Cards").remarks) == remarks


@pytest.mark.parametrize("count", [200, 300, 400, 1000])
def test_no_description_is_set_smaller_than_seven_points(count):
    content = cards_pdf([Entry("Long", "1", "", "word " * count)], "Cards").content
    sizes = set()
    for page in PdfReader(io.BytesIO(content)).pages:
        page.extract_text(
            visitor_text=lambda text, *more: "word word" in text and sizes.add(more[3])
        )
    assert min(sizes) >= 7


def test_a_character_that_cannot_print_is_reported_with_its_term():
    [remark] = cards_pdf([Entry("Red", "1", "", "En chino, 网", row=7)], "terms.csv").remarks
    assert str(remark).startswith("terms.csv (Red), row 7: the font lacks 网")


def test_cards_speak_the_teachers_language():
    with translation.override("es"):
        assert pages([Entry("Red", "1", "", "x")])[0].startswith("Tema 1")


def test_a_refusal_leaves_the_earlier_pdf_alone(tmp_path):
    source, target = tmp_path / "terms.json", tmp_path / "cards.pdf"
    source.write_bytes(export_terms([Entry("Red", "1", "", "x")]))
    call_command("terms_pdf", str(source), "-o", str(target))
    made = target.read_bytes()
    source.write_text("[{")

    with pytest.raises(CommandError, match="JSON is broken"):
        call_command("terms_pdf", str(source), "-o", str(target))

    assert made.startswith(b"%PDF")
    assert target.read_bytes() == made
    assert sorted(tmp_path.iterdir()) == [target, source]


def test_every_card_of_the_real_course_is_whole(samples):
    terms = read_terms((samples / "public/dixitnet/terminos.json").read_bytes(), "terms").terms
    printed = pages(terms)
    assert len(printed) == 23
    for entry in terms:
        whole = " ".join(filter(None, [entry.term, entry.expansion, entry.description]))
        assert any(whole in page for page in printed), entry.term
