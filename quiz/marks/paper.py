"""Reads the turns of a quiz that was played on paper."""

import re
from collections.abc import Sequence
from itertools import permutations, product

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.courses.roster_file.ids import id_likeness
from classroom.gradebook.directory import Directory
from documents.errors import FileError, Remark, excerpt
from documents.tabular import Choice, Field, Record, encoding_remarks, read_table
from documents.text import fold, listing
from documents.writing.patching.original import number_in
from quiz.marks.formula import MOST_WORDS
from quiz.marks.results import PlayedTurn, Student

_REPRESENTATIVE = ("representative", "representante", "représentant", "rep", "asker")
_WHICH_ID = listing("dni nie nif id nombre nom name correo email de del du of the")
# Not "?" or "#N/A", which say that the answer is missing.
_NOBODY = re.compile(r"[-–—]*|nobody|no[ -]?one|none|nadie|ninguno|ningu|personne|aucun|n/?a|null")


def _representative(ordinals: str) -> list[str]:
    """Every way to number one: "Representante 1", "1er représentant", "Rep A"."""
    pairs = product(_REPRESENTATIVE, ordinals.split())
    return [" ".join(words) for pair in pairs for words in permutations(pair)]


FIELDS = (
    Field(
        "representative1",
        gettext_lazy("First representative"),
        _representative("1 a 1º 1er 1r 1st first primer primeiro premier"),
        required=True,
        padding=_WHICH_ID,
    ),
    Field(
        "representative2",
        gettext_lazy("Second representative"),
        _representative("2 b 2º 2e 2n 2nd second segundo segon deuxième"),
        required=True,
        padding=_WHICH_ID,
    ),
    Field(
        "guesser",
        gettext_lazy("Guesser"),
        ["guessed by", "winner", "acertante", "ganador", "encertant", "gagnant", "trouvé par"],
        required=True,
        hints=["guessed", "acertante", "acierta", "acerto", "acerta", "encerta", "trouve"],
        padding=_WHICH_ID,
        looks_like=lambda text: text not in ("0", "1"),  # not the guesser's group
    ),
    Field(
        "words",
        gettext_lazy("Words heard"),
        ["words heard", "palabras", "palabras oídas", "paraules", "mots", "mots entendus"],
        required=True,
        hints=["words", "palabras", "paraules", "mots", "clues", "pistas", "pistes", "indices"],
        looks_like=str.isdigit,
    ),
    Field("term", pgettext_lazy("quiz", "Term"), ["término", "terme"]),
    Field("topic", gettext_lazy("Topic"), ["tema", "thème"]),
)


class _BadTurn(Exception):
    pass


def read_turns(
    content: bytes, name: str, students: Sequence[Student], choice: Choice | None = None
) -> tuple[list[PlayedTurn], list[Remark]]:
    """Raises `FileError` with every bad row. A student is named by ID, e-mail or name."""
    table = read_table(content, name, FIELDS, choice)
    directory = Directory(students)
    turns: list[PlayedTurn] = []
    remarks = encoding_remarks(content, name, choice.encoding if choice else None) + table.remarks
    problems = []
    for record in table.records:
        if _is_note(record, directory):
            remarks.append(table.remark(record, _("this is not a turn, and was left out.")))
            continue
        try:
            turns.append(_turn(len(turns) + 1, record, directory))
        except _BadTurn as bad:
            problems.append(table.remark(record, str(bad)))
    if problems:
        raise FileError.of(problems)
    if not turns:
        raise FileError(name, _("there are no turns in it."))
    return turns, remarks


def _is_note(record: Record, directory: Directory[Student]) -> bool:
    """A footnote, or a numbered row of a blank form."""
    cells = [record[field.key] for field in FIELDS if field.required and record[field.key]]
    return len(cells) < 2 and not any(directory.find(c) or id_likeness(c) >= 0.5 for c in cells)


def _turn(number: int, record: Record, directory: Directory[Student]) -> PlayedTurn:
    if not (record["representative1"] and record["representative2"]):
        raise _BadTurn(_("a turn needs its two representatives."))
    first, second = (_student(record[f"representative{n}"], directory) for n in (1, 2))
    nobody = _NOBODY.fullmatch(fold(record["guesser"]))
    guesser = None if nobody else _student(record["guesser"], directory)
    if first == second:
        raise _BadTurn(_("“%(name)s” is both representatives.") % {"name": excerpt(first.name)})
    if first.group != second.group:
        cause = _("the representatives “%(first)s” and “%(second)s” are in different groups.")
        raise _BadTurn(cause % {"first": excerpt(first.name), "second": excerpt(second.name)})
    if guesser and guesser in (first, second):
        cause = _("“%(name)s” asks in this turn, so cannot be its guesser.")
        raise _BadTurn(cause % {"name": excerpt(guesser.name)})
    return PlayedTurn(
        number=number,
        askers=(first, second),
        guesser=guesser,
        guesser_group=guesser.group if guesser else None,
        words_heard=_words(record["words"], guessed=guesser is not None),
        term=record["term"],
        topic=record["topic"],
    )


def _student(text: str, directory: Directory[Student]) -> Student:
    if not (student := directory.find(text)):
        cause = _("“%(text)s” is not the ID, e-mail or name of one student on the roster.")
        raise _BadTurn(cause % {"text": excerpt(text)})
    if not student.present:
        cause = _("“%(name)s” takes part in this turn, but is listed as absent.")
        raise _BadTurn(cause % {"name": excerpt(student.name)})
    return student


def _words(text: str, *, guessed: bool) -> int:
    if not guessed and _NOBODY.fullmatch(fold(text)):
        return 0
    words = number_in(text.removeprefix("'"))
    if words is None or words not in range(int(guessed), MOST_WORDS + 1):
        cause = _("the words heard must be a whole number from 1 to %(most)s, not “%(text)s”.")
        raise _BadTurn(cause % {"most": MOST_WORDS, "text": excerpt(text)})
    return int(words)
