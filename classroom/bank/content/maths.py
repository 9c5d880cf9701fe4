"""LaTeX as MathML, which browsers draw with no script and no font of ours."""

import html
import re
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from documents.text import listing, visible

LONGEST_FORMULA = 1000
TAGS = listing(
    """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub
    msubsup msup mtable mtd mtext mtr munder munderover"""
)
ATTRIBUTES = listing(
    """accent columnalign display displaystyle fence form largeop linethickness lspace mathvariant
    maxsize minsize movablelimits notation rspace scriptlevel stretchy width"""
)
# A few macros that call each other grow past any memory.
_DEFINITION = re.compile(r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator)")


def mathml(latex: str, *, block: bool) -> str:
    """Not yet sanitised. What cannot be drawn is shown as it was written."""
    as_written = f"<code>{html.escape(latex)}</code>"
    if len(latex) > LONGEST_FORMULA or _DEFINITION.search(latex):
        return as_written
    try:
        formula = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # Its own errors share no base, and bad input also raises Python's.
        return as_written
    # The library leaves entities in its text. Its own way out would also turn `<` into a tag.
    for element in formula.iter():
        element.text = element.text and visible(html.unescape(element.text))
    return tostring(formula, encoding="unicode")
