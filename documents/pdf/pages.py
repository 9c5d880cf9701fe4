"""A4 sheets of things to cut out."""

import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import get_language
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from documents.errors import Remark
from documents.pdf.fitting import Box
from documents.pdf.fonts import BOLD, REGULAR, load
from documents.text import one_line


@dataclass(frozen=True)
class Pdf:
    content: bytes
    remarks: Sequence[Remark] = ()


class _SharedFontsCanvas(Canvas):
    """reportlab embeds a font by seeking through it, so two requests must take turns."""

    _embedding = threading.Lock()

    def getpdfdata(self) -> bytes:
        with self._embedding:
            return super().getpdfdata()


def new_canvas(title: str, size: tuple[float, float] = A4) -> Canvas:
    """A canvas with our fonts. `getpdfdata()` gives its bytes, the same for the same drawing."""
    load(REGULAR)
    load(BOLD)
    canvas = _SharedFontsCanvas(
        io.BytesIO(), pagesize=size, initialFontName=REGULAR, lang=get_language(), invariant=True
    )
    canvas.setTitle(one_line(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Recreo")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def grid(
    columns: int, rows: int, margin: float = 10 * mm, size: tuple[float, float] = A4
) -> list[Box]:
    """Equal boxes that fill a page within its margin, in reading order."""
    width, height = (size[0] - 2 * margin) / columns, (size[1] - 2 * margin) / rows
    return [
        Box(margin + column * width, size[1] - margin - (row + 1) * height, width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def draw_cut_marks(canvas: Canvas, boxes: Sequence[Box]) -> None:
    """Short lines in the margin, in line with every edge, and a small cross at every corner."""
    xs = sorted({round(x, 2) for box in boxes for x in (box.x, box.right)})
    ys = sorted({round(y, 2) for box in boxes for y in (box.y, box.top)})
    near, far, arm = 2 * mm, 6 * mm, 1 * mm
    lines = [(x, ys[0] - far, x, ys[0] - near) for x in xs]
    lines += [(x, ys[-1] + near, x, ys[-1] + far) for x in xs]
    lines += [(xs[0] - far, y, xs[0] - near, y) for y in ys]
    lines += [(xs[-1] + near, y, xs[-1] + far, y) for y in ys]
    lines += [(x - arm, y, x + arm, y) for x in xs for y in ys]
    lines += [(x, y - arm, x, y + arm) for x in xs for y in ys]
    canvas.saveState()
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.3)
    canvas.lines(lines)
    canvas.restoreState()
