"""Colours, signs and lettering that every piece of the box shares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfgen.canvas import Canvas

from documents.pdf import BOLD, REGULAR, Box, draw_text

DARK = HexColor("#1d2433")
GREY = HexColor("#5b6476")
PAPER = HexColor("#fbf6ea")
QUESTION = HexColor("#27346b")
CHANCE = HexColor("#8a3ea8")
GOLD = HexColor("#e3b341")

# Each side has a shape as well as a colour: a circle, and then these, in a box from -1 to 1.
_SHAPES = (
    (),
    ((0, 1), (1.1, -0.85), (-1.1, -0.85)),
    ((-0.88, -0.88), (0.88, -0.88), (0.88, 0.88), (-0.88, 0.88)),
    ((0, 1.15), (1.15, 0), (0, -1.15), (-1.15, 0)),
)


def readable_on(colour: Color) -> Color:
    light = 0.2126 * colour.red**2.2 + 0.7152 * colour.green**2.2 + 0.0722 * colour.blue**2.2
    return DARK if light > 0.2 else white


@contextmanager
def moved(canvas: Canvas, x: float, y: float, degrees: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(degrees)
    yield
    canvas.restoreState()


def middle(box: Box) -> tuple[float, float]:
    return box.x + box.width / 2, box.y + box.height / 2


def paint(canvas: Canvas, box: Box, colour: Color, radius: float = 0) -> None:
    canvas.setFillColor(colour)
    canvas.roundRect(box.x, box.y, box.width, box.height, radius, stroke=0, fill=1)


def outline(canvas: Canvas, box: Box, colour: Color, width: float, radius: float = 0) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(width)
    canvas.roundRect(box.x, box.y, box.width, box.height, radius, stroke=1, fill=0)


def centred(
    canvas: Canvas, text: str, box: Box, size: float, colour: Color = DARK, *, bold: bool = False
) -> None:
    canvas.setFillColor(colour)
    draw_text(canvas, text, box, BOLD if bold else REGULAR, size, "centre", "middle")


def polygon(canvas: Canvas, corners: Sequence[tuple[float, float]], colour: Color) -> None:
    path = canvas.beginPath()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    path.close()
    canvas.setFillColor(colour)
    canvas.drawPath(path, stroke=0, fill=1)


def sign(canvas: Canvas, side: int, at: tuple[float, float], radius: float, colour: Color) -> None:
    x, y = at
    if corners := _SHAPES[side]:
        polygon(canvas, [(x + dx * radius, y + dy * radius) for dx, dy in corners], colour)
    else:
        canvas.setFillColor(colour)
        canvas.circle(x, y, radius, stroke=0, fill=1)
