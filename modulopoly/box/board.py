"""The board, over four sheets."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents.pdf import Box, draw_cut_marks
from modulopoly.box import ink
from modulopoly.edition import Board, Edition
from modulopoly.rules import board as layout

TILES = 2  # each way
SHEETS = TILES * TILES
TILE = 186 * mm
SQUARE = TILE * TILES / 7
GAP = 1.2 * mm


def draw(canvas: Canvas, edition: Edition) -> None:
    window = Box((A4[0] - TILE) / 2, A4[1] - TILE - 25 * mm, TILE, TILE)
    for number in range(SHEETS):
        row, column = divmod(number, TILES)
        canvas.saveState()
        edge = canvas.beginPath()
        edge.rect(window.x, window.y, TILE, TILE)
        canvas.clipPath(edge, stroke=0)
        canvas.translate(window.x - column * TILE, window.y - (TILES - 1 - row) * TILE)
        _whole(canvas, edition)
        canvas.restoreState()
        draw_cut_marks(canvas, [window])
        _key(canvas, number)
        canvas.showPage()


def _key(canvas: Canvas, number: int) -> None:
    for each in range(SHEETS):
        row, column = divmod(each, TILES)
        tile = Box(A4[0] / 2 + (column - 1) * 12 * mm, (52 - row * 12) * mm, 12 * mm, 12 * mm)
        ink.paint(canvas, tile.inset(1), ink.QUESTION if each == number else ink.PAPER)
        ink.centred(canvas, str(each + 1), tile, 11, white if each == number else ink.GREY)
    advice = _("Board, sheet %(n)s of 4. Cut along the marks, and tape the sheets from behind.")
    ink.centred(canvas, advice % {"n": number + 1}, Box(20 * mm, 24 * mm, 170 * mm, 12 * mm), 10)


def _place(square: int) -> Box:
    """Start is at the top left, and the way is clockwise."""
    side, step = divmod(square, 6)
    column, row = ((step, 0), (6, step), (6 - step, 6), (0, 6 - step))[side]
    return Box(column * SQUARE, (6 - row) * SQUARE, SQUARE, SQUARE).inset(GAP)


def _whole(canvas: Canvas, edition: Edition) -> None:
    ink.paint(canvas, Box(0, 0, 7 * SQUARE, 7 * SQUARE), ink.PAPER)
    for square in range(layout.SQUARES):
        box = _place(square)
        if square in layout.MODULE_SQUARES:
            _module(canvas, box, edition.board, square)
        elif square in layout.CHANCE_SQUARES:
            _special(canvas, box, "!", pgettext("Modulopoly", "Chance"), ink.CHANCE)
        else:
            name = (
                pgettext("Modulopoly square", "Start") if square == layout.START else _("Question")
            )
            _special(canvas, box, "?", name, ink.QUESTION)
    centre = 3.5 * SQUARE
    for side in range(4):
        with ink.moved(canvas, centre, centre, -90 * side):
            for x in (-1.6 * SQUARE, 1.2 * SQUARE):
                _arrow(canvas, x, 2.33 * SQUARE)
    _centre(canvas, edition)


def _arrow(canvas: Canvas, x: float, y: float) -> None:
    shape = ((0, -1), (15, -1), (15, -4), (22, 0), (15, 4), (15, 1), (0, 1))
    ink.polygon(canvas, [(x + dx * mm, y + dy * mm) for dx, dy in shape], ink.GREY)


def _special(canvas: Canvas, box: Box, mark: str, name: str, colour: HexColor) -> None:
    ink.paint(canvas, box, colour, 3 * mm)
    top, rest = box.inset(3 * mm).split_top(32 * mm)
    ink.centred(canvas, mark, top, 70, white, bold=True)
    ink.centred(canvas, name, rest, 17, white, bold=True)


def _module(canvas: Canvas, box: Box, board: Board, square: int) -> None:
    side, module = layout.colour_of(square), layout.module_on(board, square)
    colour = HexColor(board.sides[side].colour)
    ink.paint(canvas, box, colour, 3 * mm)
    band, face = box.inset(1.2 * mm).split_top(12 * mm)
    ink.paint(canvas, face, white, 2 * mm)
    lettering = ink.readable_on(colour)
    ink.sign(canvas, side, (band.x + 5 * mm, ink.middle(band)[1]), 2.6 * mm, lettering)
    subject = Box(band.x + 9 * mm, band.y, band.width - 12 * mm, band.height)
    ink.centred(canvas, module.subject, subject, 13, lettering, bold=True)
    name, price = face.inset(2.5 * mm).split_top(22 * mm)
    ink.centred(canvas, module.name, name, 18, bold=True)
    ink.centred(canvas, str(module.price), price, 15, ink.GREY)


def _centre(canvas: Canvas, edition: Edition) -> None:
    centre = 3.5 * SQUARE
    title = Box(1.5 * SQUARE, 4.95 * SQUARE, 4 * SQUARE, 0.65 * SQUARE)
    ink.centred(canvas, "Modulopoly", title, 76, ink.QUESTION, bold=True)
    ink.centred(
        canvas, edition.name, Box(title.x, 4.6 * SQUARE, title.width, 16 * mm), 22, ink.GREY
    )
    diploma = Box(centre - 40 * mm, centre - 40 * mm, 80 * mm, 80 * mm)
    ink.paint(canvas, diploma, ink.GOLD, 6 * mm)
    ink.outline(canvas, diploma.inset(3 * mm), ink.DARK, 1.5, 4 * mm)
    ink.centred(canvas, "CFC", diploma, 84, bold=True)
    for side, each in enumerate(edition.board.sides):
        at = (centre + (side - 1.5) * 18 * mm, centre - 55 * mm)
        ink.sign(canvas, side, at, 5.5 * mm, HexColor(each.colour))
    exam = _("A module of each colour, %(exam)s points, a right answer, and a 4, 5 or 6.")
    advice = Box(centre - 60 * mm, centre - 95 * mm, 120 * mm, 28 * mm)
    ink.centred(canvas, exam % {"exam": edition.board.amounts.exam}, advice, 20)
    decks = ((-1, pgettext("Modulopoly", "Chance"), ink.CHANCE), (1, _("Question"), ink.QUESTION))
    for hand, name, colour in decks:
        with ink.moved(canvas, centre + hand * 84 * mm, centre, -90 * hand):
            deck = Box(-49 * mm, -29 * mm, 98 * mm, 58 * mm)
            canvas.setDash(6, 4)
            ink.outline(canvas, deck, colour, 1.5, 3 * mm)
            ink.centred(canvas, name, deck, 26, colour, bold=True)
