"""Text that wraps and shrinks until it fits its box. Nothing is ever cut off."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from documents.pdf.fonts import REGULAR, load, runs, width_of

LEADING = 1.25
_BASELINE = 0.95  # below the top of a line, in font sizes

Align = Literal["left", "centre", "right"]
Anchor = Literal["top", "middle", "bottom"]


@dataclass(frozen=True)
class Box:
    """In points, from the page's lower left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def split_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip off the top, and what is left under it."""
        strip = Box(self.x, self.top - height, self.width, height)
        return strip, Box(self.x, self.y, self.width, self.height - height - gap)


@dataclass(frozen=True)
class Block:
    lines: list[str]
    font: str
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


def wrap(text: str, width: float, font: str, size: float) -> list[str]:
    """Breaks at spaces, and inside a word only when it is wider than a line."""
    lines, space = [], width_of(" ", font, size)
    for paragraph in text.splitlines():
        line: list[str] = []
        used = 0.0
        for word in _words(paragraph):
            for piece, length in _pieces(word, width, font, size):
                if line and used + length > width:
                    lines.append(" ".join(line))
                    line, used = [], 0.0
                line.append(piece)
                used += length + space
        lines.append(" ".join(line))
    return lines


def _words(text: str) -> list[str]:
    """French sets a space inside its punctuation, and a line must not break there."""
    return re.findall(r"(?:« )?\S+(?: [?!:;»%][.,]?(?!\S))*", " ".join(text.split()))


def _pieces(word: str, width: float, font: str, size: float) -> Iterator[tuple[str, float]]:
    if (length := width_of(word, font, size)) <= width:
        yield word, length
        return
    start, used = 0, 0.0
    for index, char in enumerate(word):
        length = width_of(char, font, size)
        if index > start and used + length > width:
            yield word[start:index], used
            start, used = index, 0.0
        used += length
    yield word[start:], used


def fit(text: str, width: float, height: float, font: str = REGULAR, size: float = 11) -> Block:
    """The text at the largest size, up to `size`, at which all of it fits."""
    widths = [width_of(word, font, 1) for word in _words(text)]
    # A word reads better smaller than broken, down to half the size. A long address just breaks.
    size = min([size, *(0.999 * width / w for w in widths if width < w * size < 2 * width)])
    if area := sum(widths) * LEADING:
        size = min(size, (max(width * height, 1) / area) ** 0.5)
    while (block := Block(wrap(text, width, font, size), font, size)).height > max(height, 1):
        size *= max(0.5, min(0.96, (max(height, 1) / block.height) ** 0.25))
    return block


def draw_block(
    canvas: Canvas, block: Block, box: Box, align: Align = "left", anchor: Anchor = "top"
) -> None:
    """Draws in the canvas's fill colour."""
    top = box.top - (box.height - block.height) * {"top": 0, "middle": 0.5, "bottom": 1}[anchor]
    for number, line in enumerate(block.lines):
        spare = box.width - width_of(line, block.font, block.size)
        x = box.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
        pen = canvas.beginText(x, top - (number * LEADING + _BASELINE) * block.size)
        for run, font in runs(line, block.font):
            pen.setFont(load(font).fontName, block.size)
            pen.textOut(run)
        canvas.drawText(pen)


def draw_text(
    canvas: Canvas,
    text: str,
    box: Box,
    font: str = REGULAR,
    size: float = 11,
    align: Align = "left",
    anchor: Anchor = "top",
) -> Block:
    block = fit(text, box.width, box.height, font, size)
    draw_block(canvas, block, box, align, anchor)
    return block
