"""The Aiken format: a question, lines `A. …` or `A) …`, and `ANSWER: A`."""

import re
from collections.abc import Iterator

from classroom.bank.content import Kind
from classroom.bank.files.drafts import Draft
from documents.text import fold

_CHOICE = re.compile(r"\(?([A-Za-z])(?:\.-|[.)]| [-–](?= ))(?:\s+|(?<=\))|(?=[^\W\d_]{2}|\d))(.*)")
_KEY = re.compile(
    r"(?:(?:correct |right |bonne )?(?:answers?|respuesta|resposta|r[eé]ponse|solu[ct]i[oó]n?)"
    r"(?: correct[ae])?|correct[ae]?)(?:\s*+:|(?= [A-H]$))\s*+(.*)",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[A-Z][.)]?(?:(?:\s*+[,;/&]\s*+|\s++(?:AND |Y |ET )?)[A-Z][.)]?)*+")
# "B. Paris", "B (see page 3)", "A, C: both are mammals".
_COMMENTED = re.compile(
    r"\(?([A-Z](?:(?: ?[,;/&] ?| (?:and|y|et) )[A-Z]\b)+(?= ?[(.:–-])"
    r"|[A-Z](?![\w'’])|[a-z](?=[.)]))"
    r"[\s.):,;–—/#-]*+(.*)"
)


def recognises(lines: list[str]) -> bool:
    stripped = [line.strip() for line in lines]
    return any(map(_KEY.match, stripped)) and any(map(_CHOICE.match, stripped))


def read(lines: list[str]) -> Iterator[Draft]:
    start, text = 0, list[str]()
    choices: dict[str, str] = {}
    after_gap = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            after_gap = True
            continue
        choice = _CHOICE.fullmatch(line)
        letter = choice[1].upper() if choice else ""
        if key := _KEY.fullmatch(line):
            yield _draft(start if text else number, text, choices, key[1])
            text, choices = [], {}
        elif choice and text and letter not in choices and (choices or letter == "A"):
            choices[letter] = choice[2]
        elif choices and not after_gap and _continues(lines, number, choices):
            choices[max(choices)] += f" {line}"
        else:
            if text and (choices or after_gap):
                yield _draft(start, text, choices, "")
                text, choices = [], {}
            start = start if text else number
            text.append(line)
        after_gap = False
    if text:
        yield _draft(start, text, choices, "")


def _continues(lines: list[str], number: int, choices: dict[str, str]) -> bool:
    """Whether this line is the end of a long choice, and not the next question."""
    following = lines[number].strip() if number < len(lines) else ""
    if _CHOICE.fullmatch(lines[number - 1].strip()):
        return False
    choice = _CHOICE.fullmatch(following)
    return bool(_KEY.fullmatch(following) or (choice and choice[1].upper() not in choices))


def _draft(line: int, text: list[str], choices: dict[str, str], key: str) -> Draft:
    letters, comment = _key(key, choices)
    known = all(letter in choices for letter in letters)
    right = [choices[letter] for letter in letters] if known else []
    kind = Kind.SEVERAL if len(right) > 1 else Kind.CHOICE
    return Draft(
        line, " ".join(text), list(choices.values()), right, kind=kind, explanation=comment
    )


def _key(key: str, choices: dict[str, str]) -> tuple[list[str], str]:
    """The right answers' letters, and whatever is said after them."""
    if _LETTERS.fullmatch(key.upper()):
        return _letters(key), ""
    if named := [letter for letter, choice in choices.items() if key == choice]:
        return named[:1], ""
    if not (found := _COMMENTED.fullmatch(key)):
        return [], ""
    letters, comment = _letters(found[1]), found[2]
    if comment.startswith("(") and comment.endswith(")"):
        comment = comment[1:-1]
    quoted = {letter for letter, choice in choices.items() if fold(choice) == fold(comment)}
    if quoted:
        # "B. Paris", where B is Rome, names two answers.
        return (letters if quoted.issuperset(letters) else []), ""
    return letters, comment


def _letters(key: str) -> list[str]:
    return re.findall(r"\b[A-Z]\b", re.sub(r" (?:AND|Y|ET) ", " ", key.upper()))
