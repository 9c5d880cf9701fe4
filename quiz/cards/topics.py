"""The band at the top of a card, by which a topic is told at a glance in black and white."""

import math

from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents import pdf
from documents.pdf import Box

# Each is the strokes of one square tile, in fractions of its side. A stroke of no length is a dot.
_TILES: list[list[tuple[float, float, float, float]]] = [
    [(0, 0, 1, 1)],
    [(0.5, 0.5, 0.5, 0.5)],
    [(0.5, 0, 0.5, 1)],
    [(0, 0.25, 0.5, 0.75), (0.5, 0.75, 1, 0.25)],
    [(0, 0, 1, 1), (0, 1, 1, 0)],
    [(0, 0.5, 1, 0.5)],
    [(0.25, 0.5, 0.75, 0.5), (0.5, 0.25, 0.5, 0.75)],
    [(0.25, 0.15, 0.75, 0.5), (0.75, 0.5, 0.25, 0.85)],
    [(0, 0, 1, 0), (0, 0, 0, 1)],
]


def draw_topic(canvas: Canvas, band: Box, topic: str, position: int, sequel: str) -> None:
    """The topic's name beside a pattern of its own, so that cards sort at a glance."""
    dark = position % 2 == 0
    label = Box(band.x, band.y, band.width * 0.62, band.height)
    swatch = Box(label.right, band.y, band.width - label.width, band.height)
    canvas.saveState()
    outline = canvas.beginPath()
    outline.roundRect(band.x, band.y, band.width, band.height, 2 * mm)
    canvas.clipPath(outline, stroke=0)
    canvas.setFillGray(0 if dark else 1)
    canvas.rect(label.x, label.y, label.width, label.height, stroke=0, fill=1)
    _draw_pattern(canvas, swatch, position)
    canvas.restoreState()
    canvas.setStrokeGray(0)
    canvas.setLineWidth(1.2)
    canvas.drawPath(outline)
    canvas.line(swatch.x, swatch.y, swatch.x, swatch.top)
    name = _("Topic %(topic)s") % {"topic": topic} if topic.isdecimal() else topic
    canvas.setFillGray(1 if dark else 0)
    room = Box(label.x + 3 * mm, label.y + 0.6 * mm, label.width - 5 * mm, label.height - 1.2 * mm)
    pdf.draw_text(
        canvas, f"{name} · {sequel}" if sequel else name, room, pdf.BOLD, 13, anchor="middle"
    )


def _draw_pattern(canvas: Canvas, swatch: Box, position: int) -> None:
    """Nine tiles, then their negatives; with the label's two shades, 18 topics all differ."""
    name = f"topic{position % (2 * len(_TILES))}"
    if not canvas.hasForm(name):
        negative, tile = divmod(position % (2 * len(_TILES)), len(_TILES))
        side = swatch.height / 2
        canvas.beginForm(name, 0, 0, swatch.width, swatch.height)
        canvas.setFillGray(0 if negative else 1)
        canvas.rect(0, 0, swatch.width, swatch.height, stroke=0, fill=1)
        canvas.setStrokeGray(1 if negative else 0)
        canvas.setLineCap(1)
        for x1, y1, x2, y2 in _TILES[tile]:
            canvas.setLineWidth(side / 2 if (x1, y1) == (x2, y2) else side / 7)
            canvas.lines(
                [
                    ((x + x1) * side, (y + y1) * side, (x + x2) * side + 0.01, (y + y2) * side)
                    for x in range(math.ceil(swatch.width / side))
                    for y in range(2)
                ]
            )
        canvas.endForm()
    canvas.translate(swatch.x, swatch.y)
    canvas.doForm(name)
