"""The notes, the pawns and the die."""

from itertools import pairwise

from django.utils.translation import gettext as _
from reportlab.lib.colors import HexColor, black, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents.pdf import BOLD, Box, draw_cut_marks, grid, width_of
from modulopoly.box import ink
from modulopoly.rules.board import NOTES

# The figure's colour and the paper's.
NOTE_COLOURS = {
    50: (HexColor("#66CDAA"), white),
    100: (white, HexColor("#B0C4DE")),
    200: (HexColor("#FFA07A"), HexColor("#F08080")),
    500: (HexColor("#DAA520"), black),
}
PAWN_COLOURS = ("#7c3aed", "#ea6a0c", "#0d9488", "#db2777", "#334155", "#38a9e8")
NOTE_PLACES = grid(3, 9)
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # in a grid of nine
# Column, row and value. Opposite faces add up to seven.
DIE_NET = ((1, 2, 2), (0, 1, 3), (1, 1, 1), (2, 1, 4), (3, 1, 6), (1, 0, 5))
FACE = 26 * mm


def draw_notes(canvas: Canvas) -> None:
    notes = [value for value, count in NOTES.items() for _copy in range(count)]
    for start in range(0, len(notes), len(NOTE_PLACES)):
        sheet = list(zip(notes[start:], NOTE_PLACES, strict=False))
        for value, place in sheet:
            _note(canvas, place.inset(1.2 * mm), value)
        draw_cut_marks(canvas, [place for _value, place in sheet])
        canvas.showPage()


def _note(canvas: Canvas, box: Box, value: int) -> None:
    figure, paper = NOTE_COLOURS[value]
    ink.paint(canvas, box, paper, mm)
    ink.outline(canvas, box.inset(1.4 * mm), figure, 1.4, mm)
    lettering = figure if paper == black else ink.DARK
    top, rest = box.inset(2.2 * mm).split_top(4 * mm)
    ink.centred(canvas, "Modulopoly", top, 7, lettering, bold=True)
    ink.centred(
        canvas, _("knowledge points"), Box(rest.x, rest.y, rest.width, 4 * mm), 7, lettering
    )
    x, y = ink.middle(box)
    x, y = x - width_of(str(value), BOLD, 44) / 2, y - 15
    canvas.saveState()
    canvas.setFont(BOLD, 44)
    canvas.setLineJoin(1)
    canvas.setLineWidth(2.4)
    canvas.setStrokeColor(white if paper == black else ink.DARK)
    canvas.setFillColor(figure)
    # A wide stroke with the fill over it leaves the outline outside the figure.
    canvas.drawString(x, y, str(value), mode=1)
    canvas.drawString(x, y, str(value), mode=0)
    canvas.restoreState()


def draw_pawns_and_die(canvas: Canvas) -> None:
    advice = _(
        "Pawns and die. Cut along the solid lines and fold along the dotted ones. Glue each "
        "pawn's two grey ends together as its base, and the die's grey tabs inside it."
    )
    ink.centred(canvas, advice, Box(20 * mm, 262 * mm, 170 * mm, 22 * mm), 10)
    for number, colour in enumerate(PAWN_COLOURS):
        with ink.moved(canvas, (30 + number * 30) * mm, 205 * mm):
            _pawn(canvas, HexColor(colour))
    with ink.moved(canvas, 53 * mm, 35 * mm):
        _die(canvas)
    canvas.showPage()


def _fold(canvas: Canvas, *line: float) -> None:
    canvas.saveState()
    canvas.setDash(1.5, 2.5)
    canvas.setStrokeColor(ink.DARK)
    canvas.setLineWidth(0.5)
    canvas.line(*line)
    canvas.restoreState()


def _pawn(canvas: Canvas, colour: HexColor) -> None:
    """A strip that folds into a tent, with the pawn upright on both sides."""
    half = 11 * mm
    for degrees in (0, 180):
        with ink.moved(canvas, 0, 0, degrees):
            ink.paint(canvas, Box(-half, -34 * mm, 2 * half, 34 * mm), colour)
            ink.paint(canvas, Box(-half, -50 * mm, 2 * half, 16 * mm), HexColor("#e4e6eb"))
            body = ((-2, -14), (2, -14), (7, -29), (-7, -29))
            ink.polygon(canvas, [(x * mm, y * mm) for x, y in body], white)
            canvas.circle(0, -11 * mm, 4.6 * mm, stroke=0, fill=1)
            _fold(canvas, -half, -34 * mm, half, -34 * mm)
    _fold(canvas, -half, 0, half, 0)
    ink.outline(canvas, Box(-half, -50 * mm, 2 * half, 100 * mm), ink.DARK, 0.5)


def _die(canvas: Canvas) -> None:
    faces = {(column, row) for column, row, _value in DIE_NET}
    # Seven edges are glued. Each has a tab on one of its two faces: column, row and direction.
    tabs = {(0, 1, 0), (0, 1, 2), (2, 1, 0), (2, 1, 2), (3, 1, 0), (3, 1, 2), (3, 1, 3)}
    half, depth = FACE / 2, 7 * mm
    for column, row, value in DIE_NET:
        with ink.moved(canvas, column * FACE + half, row * FACE + half):
            canvas.setFillColor(ink.DARK)
            for pip in PIPS[value]:
                down, across = divmod(int(pip), 3)
                canvas.circle((across - 1) * 7 * mm, (1 - down) * 7 * mm, 2.4 * mm, 0, 1)
            for turn, (dx, dy) in enumerate(((0, 1), (-1, 0), (0, -1), (1, 0))):
                with ink.moved(canvas, 0, 0, 90 * turn):
                    edge = [(-half, half), (half, half)]
                    if (column, row, turn) in tabs:
                        edge[1:1] = [(depth - half, half + depth), (half - depth, half + depth)]
                        ink.polygon(canvas, edge, HexColor("#e4e6eb"))
                    is_inner = (column + dx, row + dy) in faces
                    if len(edge) > 2 or (is_inner and turn < 2):
                        _fold(canvas, -half, half, half, half)
                    if not is_inner:
                        canvas.setStrokeColor(ink.DARK)
                        canvas.setLineWidth(0.5)
                        canvas.lines([(*a, *b) for a, b in pairwise(edge)])
