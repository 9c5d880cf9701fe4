"""Fonts, fitted text and pages for our PDFs. Users' text is drawn as text, never as markup."""

from documents.pdf.fitting import Block, Box, draw_block, draw_text, fit, wrap
from documents.pdf.fonts import BOLD, ITALIC, REGULAR, missing_characters, missing_remarks, width_of
from documents.pdf.pages import Pdf, draw_cut_marks, grid, new_canvas

__all__ = [
    "BOLD",
    "ITALIC",
    "REGULAR",
    "Block",
    "Box",
    "Pdf",
    "draw_block",
    "draw_cut_marks",
    "draw_text",
    "fit",
    "grid",
    "missing_characters",
    "missing_remarks",
    "new_canvas",
    "width_of",
    "wrap",
]
