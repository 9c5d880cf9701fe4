import io

from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from documents import pdf

SIGNS = "Ωμέγα Жук ≤ ≥ → ∀ ∃ ∈ ∪ ⊕ ℝ ✓ <b>&amp;"


def test_alphabets_signs_and_markup_print_as_typed():
    canvas = pdf.new_canvas("Signs")
    pdf.draw_text(canvas, SIGNS, pdf.Box(20, 20, 500, 100), pdf.BOLD)

    [page] = PdfReader(io.BytesIO(canvas.getpdfdata())).pages

    assert page.extract_text().split() == SIGNS.split()
    assert pdf.missing_characters([SIGNS]) == []


def test_a_word_far_wider_than_its_box_breaks_and_shrinks_nothing():
    assert pdf.fit("see " + "a" * 200, 200, 200, size=12).size == 12


def test_french_punctuation_stays_with_its_word():
    width = pdf.width_of("« homme » ?", pdf.REGULAR, 10) + 1
    assert pdf.wrap("de quel « homme » ?", width, pdf.REGULAR, 10) == ["de quel", "« homme » ?"]


def test_characters_that_cannot_print_are_reported():
    [remark] = pdf.missing_remarks("f", ["red 网", "ب"])
    assert "ب (U+0628), 网 (U+7F51)" in str(remark)


@given(
    text=st.text("aWi ñ∀\n网", max_size=400),
    width=st.floats(40, 300),
    height=st.floats(10, 200),
)
def test_fitted_text_is_whole_and_inside_its_box(text, width, height):
    block = pdf.fit(text, width, height, size=14)

    assert "".join(block.lines).replace(" ", "") == "".join(text.split())
    assert block.height <= height
    assert all(pdf.width_of(line, block.font, block.size) <= width + 1e-6 for line in block.lines)
