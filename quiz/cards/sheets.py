import math
import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from classroom.terms.term_file import Entry
from documents import pdf
from documents.errors import Remark, excerpt
from documents.pdf import Block, Box
from documents.text import fold
from quiz.cards.topics import draw_topic

CLUES = 8
SMALLEST_SIZE = 7
_LONG_DESCRIPTION = 500
_TEXT_SIZE = 13
_SEQUEL_SIZES = (11, 10, 9, 8, SMALLEST_SIZE)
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


def _zones(card: Box, entry: Entry) -> tuple[Box, Box, Box, Box]:
    """From the top: the topic, the text, the clue boxes and the rules."""
    band, rest = card.inset(5 * mm).split_top(10 * mm, gap=4 * mm)
    boxes = 42 * mm if len(entry.description) < _LONG_DESCRIPTION else 28 * mm
    text, rest = rest.split_top(rest.height - boxes - 11 * mm, gap=_GAP)
    clues, rules = rest.split_top(boxes, gap=2 * mm)
    return band, text, clues, rules


def _heading(entry: Entry, text: Box) -> tuple[list[tuple[Block, Box]], Box]:
    """The term and its expansion, placed, and the room that they leave."""
    placed = []
    for words, font, size, height in (
        (entry.term, pdf.BOLD, 22 if len(entry.description) < _LONG_DESCRIPTION else 17, 20 * mm),
        (entry.expansion, pdf.ITALIC, 11, 15 * mm),
    ):
        block = pdf.fit(words, text.width, height, font, size)
        box, text = text.split_top(block.height, gap=1 * mm if words else 0)
        placed.append((block, box))
    return placed, text.split_top(1.5 * mm)[1]


def _description_parts(entry: Entry) -> list[Block]:
    """It shrinks while it stays readable; past that, it goes on over more cards."""
    room = _heading(entry, _zones(_CARDS[0], entry)[1])[1]
    whole = pdf.fit(entry.description, room.width, room.height, size=_TEXT_SIZE)
    if whole.size >= SMALLEST_SIZE:
        return [whole]
    # The fewest cards, and the largest letters that need no more.
    return min((_flowed(entry.description, room, size) for size in _SEQUEL_SIZES), key=len)


def _flowed(text: str, room: Box, size: float) -> list[Block]:
    lines = pdf.wrap(text, room.width, pdf.REGULAR, size)
    each = math.floor(room.height / Block([""], pdf.REGULAR, size).height)
    return [
        Block(lines[start : start + each], pdf.REGULAR, size)
        for start in range(0, len(lines), each)
    ]


def _draw_card(
    canvas: Canvas, card: Box, entry: Entry, description: Block, position: int, sequel: str
) -> None:
    band, text, clues, rules = _zones(card, entry)
    draw_topic(canvas, band, entry.topic, position, sequel)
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
