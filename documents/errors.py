"""What we tell a person about their file: where, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

MAX_LISTED = 20


@dataclass(frozen=True)
class Remark:
    """One thing to know about a file, in the language that was active when it was read."""

    file: str
    cause: str
    row: int | None = None

    def __str__(self) -> str:
        place = {"file": excerpt(self.file, 200), "row": self.row, "cause": self.cause}
        if self.row is None:
            return _("%(file)s: %(cause)s") % place
        return _("%(file)s, row %(row)s: %(cause)s") % place


class FileError(Exception):
    """A file that cannot be used. `str()` gives the whole message, a line for each problem."""

    def __init__(self, file: str, cause: str, row: int | None = None) -> None:
        super().__init__(file, cause, row)
        self.file, self.cause, self.row = file, cause, row
        self.problems = [Remark(file, cause, row)]

    @classmethod
    def of(cls, problems: Sequence[Remark]) -> "FileError":
        """Every bad row at once, so that the file is mended in one sitting."""
        error = cls(problems[0].file, problems[0].cause, problems[0].row)
        error.problems = list(problems)
        return error

    def __str__(self) -> str:
        return "\n".join(listed(self.problems))


def listed(remarks: Sequence[Remark]) -> list[str]:
    """The first remarks as lines, and how many more there are."""
    lines = [str(remark) for remark in remarks[:MAX_LISTED]]
    if (more := len(remarks) - MAX_LISTED) > 0:
        lines.append(ngettext("…and %(n)s more.", "…and %(n)s more.", more) % {"n": more})
    return lines


def excerpt(value: str, length: int = 60) -> str:
    """A user's text, short and harmless enough to quote in a message."""
    shown = "".join(c if c.isprintable() else " " for c in value[:length])
    return shown + "…" if len(value) > length else shown


def quoted(texts: Sequence[str]) -> str:
    marks = _("“%(text)s”")
    return ", ".join(marks % {"text": excerpt(text)} for text in texts[:MAX_LISTED] if text)


def too_long(value: str, limit: int) -> str:
    cause = _("“%(text)s” is longer than %(limit)s characters.")
    return cause % {"text": excerpt(value), "limit": limit}


def left_out(text: str) -> str:
    cause = _("“%(text)s” looks like a title, a total or a note, and was left out.")
    return cause % {"text": excerpt(text)}
