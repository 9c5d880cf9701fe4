"""FiraGO, with DejaVu Sans behind it for the signs that it lacks, such as ∀, ∈ and ⊕."""

import io
import re
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import pymupdf_fonts
from django.utils.translation import gettext as _
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from documents.errors import Remark
from documents.text import visible

REGULAR, BOLD, ITALIC = "FiraGO", "FiraGO-Bold", "FiraGO-Italic"
_FALLBACK = "DejaVuSans"
_PACKAGED = {REGULAR: "figo", BOLD: "figbo", ITALIC: "figit"}
_STAND_IN = "□"
_JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f]")
_MATHS_LETTERS = re.compile("[\U0001d400-\U0001d7ff]")
_loading = threading.Lock()


def _font_file(font: str) -> bytes:
    if font == _FALLBACK:
        # The maths fonts beside FiraGO have PostScript outlines, which reportlab cannot embed.
        return (files("ziafont") / "fonts" / "DejaVuSans.ttf").read_bytes()
    return pymupdf_fonts.myfont(_PACKAGED[font])


@cache
def load(font: str) -> TTFont:
    """Registers the font with reportlab, the first time that it is needed."""
    with _loading:
        if font not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(font, io.BytesIO(_font_file(font))))
        return pdfmetrics.getFont(font)


@lru_cache(maxsize=4096)
def _font_with(char: str, font: str) -> str | None:
    # FiraGO has Arabic and Hebrew letters, but we would draw them unjoined and backwards.
    if unicodedata.bidirectional(char) in ("R", "AL"):
        return None
    fonts = (font, REGULAR, _FALLBACK)
    return next((name for name in fonts if load(name).face.charToGlyph.get(ord(char))), None)


def _drawable(text: str) -> str:
    # Equation editors paste 𝑥 for x.
    plain = _MATHS_LETTERS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _JOINERS.sub("", visible(plain))


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text in stretches, each with the font that has its characters."""
    if text.isascii() and text.isprintable():
        return [(text, font)]
    chars = (char if _font_with(char, font) else _STAND_IN for char in _drawable(text))
    return [
        ("".join(run), name or font)
        for name, run in groupby(chars, lambda char: _font_with(char, font))
    ]


def width_of(text: str, font: str, size: float) -> float:
    return _unit_width(text, font) * size


@lru_cache(maxsize=4096)
def _unit_width(text: str, font: str) -> float:
    return sum(load(name).stringWidth(run, 1) for run, name in runs(text, font))


def missing_characters(texts: Iterable[str]) -> list[str]:
    """Those that no font of ours has. Each prints as an empty square."""
    chars = {char for text in texts for char in set(_drawable(text)) if not char.isspace()}
    return sorted(char for char in chars if not _font_with(char, REGULAR))


def missing_remarks(file: str, texts: Iterable[str]) -> list[Remark]:
    if not (missing := missing_characters(texts)):
        return []
    shown = ", ".join(f"{char} (U+{ord(char):04X})" for char in missing[:20])
    cause = _("the font lacks %(characters)s. Each prints as an empty square.")
    return [Remark(file, cause % {"characters": shown + ("…" if missing[20:] else "")})]
