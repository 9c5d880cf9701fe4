"""The three decks. Each sheet of faces is followed by its backs, mirrored for the long edge."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from random import Random
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents.pdf import BOLD, REGULAR, Box, draw_cut_marks, draw_text, grid
from modulopoly.box import ink
from modulopoly.edition import ChanceCard, Edition, Question, Side
from modulopoly.rules.board import CARDS_OF_A_COLOUR, COLOURS
from modulopoly.wording import rule_of

LANDSCAPE = grid(2, 5)
PORTRAIT = grid(3, 3)
# A white edge hides a printer that is a millimetre or two out between the two sides.
EDGE = 3 * mm

Face = Callable[[Canvas, Box], None]


def pages(edition: Edition) -> int:
    sheets = sum(ceil(len(deck) / len(LANDSCAPE)) for deck in (edition.chance, edition.questions))
    return 2 * (sheets + COLOURS)


def draw(canvas: Canvas, edition: Edition) -> None:
    chance = [partial(_chance, card=card) for card in edition.chance]
    back = partial(_back, mark="!", name=pgettext("Modulopoly", "Chance"), colour=ink.CHANCE)
    _deck(canvas, chance, back, LANDSCAPE)
    questions = [
        partial(_question, card=card, number=number)
        for number, card in enumerate(edition.questions, 1)
    ]
    _deck(
        canvas,
        questions,
        partial(_back, mark="?", name=_("Question"), colour=ink.QUESTION),
        LANDSCAPE,
    )
    for colour, side in enumerate(edition.board.sides):
        faces = [partial(_module, side=side, colour=colour)] * CARDS_OF_A_COLOUR
        back = partial(_back, mark="M", name=_("Module"), colour=HexColor(side.colour))
        _deck(canvas, faces, back, PORTRAIT)


def _deck(canvas: Canvas, faces: Sequence[Face], back: Face, places: list[Box]) -> None:
    for start in range(0, len(faces), len(places)):
        sheet = list(zip(faces[start : start + len(places)], places, strict=False))
        for face, place in sheet:
            face(canvas, place.inset(EDGE))
        draw_cut_marks(canvas, [place for _face, place in sheet])
        canvas.showPage()
        for _face, place in sheet:
            back(canvas, Box(A4[0] - place.right, place.y, place.width, place.height).inset(EDGE))
        canvas.showPage()


def _back(canvas: Canvas, box: Box, *, mark: str, name: str, colour: Color) -> None:
    lettering = ink.readable_on(colour)
    ink.paint(canvas, box, colour, 3 * mm)
    ink.outline(canvas, box.inset(2 * mm), lettering, 0.6, 2 * mm)
    top, rest = Box(box.x, ink.middle(box)[1] - 19 * mm, box.width, 40 * mm).split_top(24 * mm)
    label, brand = rest.split_top(9 * mm)
    ink.centred(canvas, mark, top, 52, lettering, bold=True)
    ink.centred(canvas, name, label, 17, lettering, bold=True)
    ink.centred(canvas, "Modulopoly", brand, 8, lettering)


def _framed(canvas: Canvas, box: Box, left: str, right: str, colour: Color) -> Box:
    """Draws a card's frame and heading, and gives the room that is left."""
    ink.paint(canvas, box, colour, 2.5 * mm)
    band, body = box.inset(0.6 * mm).split_top(5.4 * mm)
    ink.paint(canvas, body, white, 2 * mm)
    canvas.setFillColor(white)
    third = (band.width - 4 * mm) / 3
    draw_text(
        canvas, left, Box(band.x + 2 * mm, band.y, third, band.height), BOLD, 8, "left", "middle"
    )
    rest = Box(band.x + 2 * mm + third, band.y, 2 * third, band.height)
    draw_text(canvas, right, rest, REGULAR, 8, "right", "middle")
    return body.inset(2 * mm)


def _chance(canvas: Canvas, box: Box, *, card: ChanceCard) -> None:
    kind = _("Your choice") if card.optional else _("A duty")
    body = _framed(canvas, box, pgettext("Modulopoly", "Chance"), kind, ink.CHANCE)
    story, rule = body.split_top(body.height * 0.52)
    ink.centred(canvas, card.text, story, 11.5)
    ink.centred(canvas, rule_of(card), rule, 12, ink.CHANCE, bold=True)


def _question(canvas: Canvas, box: Box, *, card: Question, number: int) -> None:
    topic = _("Topic %(number)s") % {"number": card.topic} if card.topic.isdigit() else card.topic
    body = _framed(canvas, box, f"{_('Question')} {number}", topic, ink.QUESTION)
    columns = 2 if max(map(len, card.choices)) < 60 else 1
    rows = ceil(len(card.choices) / columns)
    # Each part gets room in line with its text, and the question never less than a third.
    wanted = sum(map(len, card.choices)) / (sum(map(len, card.choices)) + len(card.question))
    height = min(body.height * 0.67, max(rows * 5.2 * mm, body.height * wanted * (columns == 1)))
    asked, listed = body.split_top(body.height - height - mm, gap=mm)
    ink.centred(canvas, card.question, asked, 11)
    # Shuffled, since many files give the right answer first.
    shuffled = Random(card.question).sample(card.choices, len(card.choices))
    for place, choice in enumerate(card.choices if card.in_order else shuffled):
        row, column = divmod(place, columns)
        width, height = listed.width / columns, listed.height / rows
        cell = Box(listed.x + column * width, listed.top - (row + 1) * height, width, height)
        _choice(canvas, cell, f"{ascii_uppercase[place]}. {choice}", choice == card.answer)


def _choice(canvas: Canvas, cell: Box, text: str, is_right: bool) -> None:
    if is_right:
        ink.paint(canvas, cell, HexColor("#dfe5fa"), 1.2 * mm)
        x, y = cell.right - 3 * mm, ink.middle(cell)[1]
        tick = ((-4, 0), (-3, 1), (-1.5, -0.6), (3, 3.6), (4, 2.6), (-1.5, -2.8))
        ink.polygon(canvas, [(x + dx, y + dy) for dx, dy in tick], ink.QUESTION)
    room = Box(cell.x + 1.2 * mm, cell.y, cell.width - 6 * mm, cell.height)
    canvas.setFillColor(ink.DARK)
    draw_text(canvas, text, room, BOLD if is_right else REGULAR, 8.5, "left", "middle")


def _module(canvas: Canvas, box: Box, *, side: Side, colour: int) -> None:
    shade = HexColor(side.colour)
    lettering = ink.readable_on(shade)
    ink.paint(canvas, box, shade, 3 * mm)
    top, body = box.inset(1.2 * mm).split_top(48 * mm)
    label, rest = top.inset(2 * mm).split_top(8 * mm)
    picture, name = rest.split_top(25 * mm)
    ink.centred(canvas, _("Module"), label, 11, lettering)
    ink.sign(canvas, colour, ink.middle(picture), 9 * mm, lettering)
    ink.centred(canvas, side.name, name, 19, lettering, bold=True)
    ink.paint(canvas, body, white, 2 * mm)
    ink.centred(canvas, "\n".join(module.name for module in side.modules), body.inset(3 * mm), 12)
