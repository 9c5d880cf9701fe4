"""The printed cards: four to an A4 page, ordered by topic, made for a black-and-white printer."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents import pdf
from documents.errors import Remark, excerpt
from documents.pdf import Block, Box
from documents.text import fold
from quiz.terms.term_file import Entry

CLUES = 8
READABLE_SIZE = 7
_TEXT_SIZE = 13
_GAP = 2.5 * mm
_CARDS = pdf.grid(2, 2)


def cards_pdf(entries: Sequence[Entry], title: str) -> pdf.Pdf:
    """Its remarks name the characters that the font lacks and the terms that need more cards."""
    canvas = pdf.new_canvas(title)
    topics = sorted({entry.topic for entry in entries}, key=_natural_order)
    positions = {topic: position for position, topic in enumerate(topics)}
    remarks: list[Remark] = []
    printed = 0
    for entry in sorted(entries, key=lambda entry: positions[entry.topic]):
        parts = _description_parts(entry)
        remarks += _remarks(entry, title, len(parts))
        for number, part in enumerate(parts, 1):
            if printed % len(_CARDS) == 0:
                if printed:
                    canvas.showPage()
                pdf.draw_cut_marks(canvas, _CARDS)
            sequel = f"{number}/{len(parts)}" if len(parts) > 1 else ""
            card = _CARDS[printed % len(_CARDS)]
            _draw_card(canvas, card, entry, part, positions[entry.topic], sequel)
            printed += 1
    canvas.showPage()
    return pdf.Pdf(canvas.getpdfdata(), remarks)


def _natural_order(topic: str) -> tuple[list[str], str]:
    """Topic 2 comes before topic 10."""
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(topic))
    ], topic


def _remarks(entry: Entry, title: str, cards: int) -> list[Remark]:
    place = f"{title} ({excerpt(entry.term)})"
    texts = [entry.term, entry.topic, entry.expansion, entry.description]
    remarks = [replace(r, row=entry.row or None) for r in pdf.missing_remarks(place, texts)]
    if cards > 1:
        cause = _("the description is too long for one card, and takes %(cards)s.")
        remarks.append(Remark(place, cause % {"cards": cards}, entry.row or None))
    return remarks


def _zones(card: Box) -> tuple[Box, Box, Box, Box]:
    """From the top: the topic, the text, the clue boxes and the rules."""
    band, rest = card.inset(5 * mm).split_top(10 * mm, gap=4 * mm)
    text, rest = rest.split_top(rest.height - 53 * mm, gap=_GAP)
    clues, rules = rest.split_top(42 * mm, gap=2 * mm)
    return band, text, clues, rules


def _heading(entry: Entry, text: Box) -> tuple[list[tuple[Block, Box]], Box]:
    """The term and its expansion, placed, and the room that they leave."""
    placed = []
    for words, font, size, height in (
        (entry.term, pdf.BOLD, 22, 20 * mm),
        (entry.expansion, pdf.ITALIC, 11, 15 * mm),
    ):
        block = pdf.fit(words, text.width, height, font, size)
        box, text = text.split_top(block.height)
        placed.append((block, box))
    return placed, text.split_top(_GAP)[1]


def _description_parts(entry: Entry) -> list[Block]:
    """It shrinks while it stays readable; past that, it goes on over more cards."""
    room = _heading(entry, _zones(_CARDS[0])[1])[1]
    whole = pdf.fit(entry.description, room.width, room.height, size=_TEXT_SIZE)
    if whole.size >= READABLE_SIZE - 1:
        return [whole]
    lines = pdf.wrap(entry.description, room.width, pdf.REGULAR, READABLE_SIZE)
    each = math.floor(room.height / Block([""], pdf.REGULAR, READABLE_SIZE).height)
    return [
        Block(lines[start : start + each], pdf.REGULAR, READABLE_SIZE)
        for start in range(0, len(lines), each)
    ]


def _draw_card(
    canvas: Canvas, card: Box, entry: Entry, description: Block, position: int, sequel: str
) -> None:
    band, text, clues, rules = _zones(card)
    _draw_topic(canvas, band, entry.topic, position, sequel)
    canvas.setFillGray(0)
    heading, room = _heading(entry, text)
    for block, box in (*heading, (description, room)):
        pdf.draw_block(canvas, block, box)
    _draw_clue_boxes(canvas, clues)
    reminder = (
        _("Up to 8 one-word clues: none from the term, 2 at most from the description."),
        _("Derived words and translations count as the same word."),
    )
    size = min(7, *(rules.width / pdf.width_of(line, pdf.REGULAR, 1) for line in reminder))
    canvas.setFillGray(0.2)
    pdf.draw_block(canvas, Block(list(reminder), pdf.REGULAR, size), rules, "centre")


def _draw_topic(canvas: Canvas, band: Box, topic: str, position: int, sequel: str) -> None:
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


def _draw_clue_boxes(canvas: Canvas, area: Box) -> None:
    """Two to a row, as they are read out."""
    gap, rows = 1.5 * mm, CLUES // 2
    width, height = (area.width - gap) / 2, (area.height - (rows - 1) * gap) / rows
    canvas.setStrokeGray(0.35)
    canvas.setFillGray(0.25)
    canvas.setLineWidth(0.6)
    canvas.setFont(pdf.BOLD, 8)
    for index in range(CLUES):
        row, column = divmod(index, 2)
        x, y = area.x + column * (width + gap), area.top - height - row * (height + gap)
        canvas.roundRect(x, y, width, height, 1.5 * mm)
        canvas.drawString(x + 2 * mm, y + height / 2 - 2.8, str(index + 1))
