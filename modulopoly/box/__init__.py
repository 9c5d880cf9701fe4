"""The box, as a PDF to print and cut, in the edition's language."""

from collections.abc import Iterator

from django.utils import translation
from django.utils.translation import gettext as _
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents.pdf import BOLD, REGULAR, Box, Pdf, draw_text, missing_remarks, new_canvas
from modulopoly import rulebook
from modulopoly.box import board, decks, ink, pieces
from modulopoly.edition import Edition

LEAFLET_PAGES = 2
PAGE = Box(0, 0, *A4).inset(20 * mm)


def box_pdf(edition: Edition) -> Pdf:
    canvas = new_canvas(f"Modulopoly: {edition.name}")
    with translation.override(edition.language):
        _cover(canvas, edition)
        _rules(canvas, edition)
        decks.draw(canvas, edition)
        board.draw(canvas, edition)
        pieces.draw_notes(canvas)
        pieces.draw_pawns_and_die(canvas)
    return Pdf(canvas.getpdfdata(), missing_remarks(edition.name, texts_of(edition)))


def texts_of(edition: Edition) -> Iterator[str]:
    yield edition.name
    for side in edition.board.sides:
        yield side.name
        yield from (module.name + module.subject for module in side.modules)
    yield from (card.text for card in edition.chance)
    yield from ("".join((card.question, card.topic, *card.choices)) for card in edition.questions)


def _cover(canvas: Canvas, edition: Edition) -> None:
    banner, rest = PAGE.split_top(105 * mm, gap=14 * mm)
    ink.paint(canvas, banner, ink.QUESTION, 6 * mm)
    title, below = banner.inset(12 * mm).split_top(38 * mm)
    name, signs = below.split_top(18 * mm)
    ink.centred(canvas, "Modulopoly", title, 62, white, bold=True)
    ink.centred(canvas, edition.name, name, 20, ink.GOLD)
    x, y = ink.middle(signs)
    for number, side in enumerate(edition.board.sides):
        tile = Box(x + (number - 2) * 22 * mm + 2 * mm, y - 11 * mm, 18 * mm, 18 * mm)
        ink.paint(canvas, tile, HexColor(side.colour), 3 * mm)
        ink.sign(canvas, number, ink.middle(tile), 4.5 * mm, ink.readable_on(HexColor(side.colour)))
    both_sides = LEAFLET_PAGES + decks.pages(edition)
    figures = {
        "chance": len(edition.chance),
        "questions": len(edition.questions),
        "last": both_sides,
        "next": both_sides + 1,
    }
    contents = _(
        "A board in four sheets, Chance cards (%(chance)s), Question cards (%(questions)s), 36 "
        "Module cards, the Library's 250 notes worth 34,000 points, six pawns and a die."
    )
    printing = _(
        "Use A4 at actual size, not “fit to page”, and thick paper if you have it. Print pages 1 "
        "to %(last)s on both sides, flipping on the long edge, so that each card gets its back. "
        "Print from page %(next)s to the end on one side only. Cut along the marks."
    )
    origin = _("Modulopoly was invented at the CPNV, a Swiss vocational school.")
    paragraphs = [(_("In the box"), contents % figures), (_("How to print it"), printing % figures)]
    _paragraphs(canvas, rest, paragraphs, size=13)
    ink.centred(canvas, origin, Box(PAGE.x, PAGE.y, PAGE.width, 8 * mm), 10, ink.GREY)
    canvas.showPage()


def _rules(canvas: Canvas, edition: Edition) -> None:
    title, rest = PAGE.split_top(16 * mm)
    canvas.setFillColor(ink.QUESTION)
    draw_text(canvas, _("How to play"), title, BOLD, 26)
    _paragraphs(canvas, rest, rulebook.sections(edition.board.amounts), size=11)
    canvas.showPage()


def _paragraphs(canvas: Canvas, room: Box, sections: list[tuple[str, str]], size: float) -> None:
    for title, text in sections:
        for words, font, colour, gap in (
            (title, BOLD, ink.QUESTION, 2),
            (text, REGULAR, ink.DARK, size),
        ):
            canvas.setFillColor(colour)
            block = draw_text(canvas, words, room, font, size + 2 * (font == BOLD))
            room = room.split_top(block.height, gap)[1]
