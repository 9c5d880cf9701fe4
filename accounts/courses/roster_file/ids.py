"""Spanish DNIs and NIEs as people and spreadsheets write them. Free of Django."""

import re
import unicodedata

from stdnum.es import dni, nie

from documents.text import one_line

_DNI = re.compile(r"(\d{1,8})([A-Z]?)", re.ASCII)
_NIE = re.compile(r"([XYZ])0?(\d{7}|\d{1,6}(?=[A-Z]))([A-Z]?)", re.ASCII)
_LABEL = re.compile(r"\A(?:DNI|NIE|NIF|ES)\W*(?=[XYZ]?\W?\d)")
# Brightspace writes one before each ID. Where there are more, they are a mask.
_NUMBER_SIGN = re.compile(r"\A#(?=[^#*•●]+\Z)")
_SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?E\+(\d{1,3})|(\d)[.,](\d+)E(\d{1,3})", re.ASCII)
MASK = "*"
WITHOUT_LETTER = 0.5


def normalise_id(text: str) -> str:
    """One spelling for each ID: `00.000.010-x`, `10X` and Excel's `10` are all `00000010X`."""
    text = unicodedata.normalize("NFKC", one_line(text)).upper().lstrip("='\"").rstrip("'\"")
    text = _NUMBER_SIGN.sub("", text)
    if found := _SCIENTIFIC.fullmatch(text):
        whole, fraction, power = (found[n] or found[n + 3] or "" for n in (1, 2, 3))
        if len(fraction) != int(power):
            return text
        text = whole + fraction
    text = re.sub(r"\A(\d+|\d{1,3}(?:[., ]\d{3})+)[.,]00?\Z", r"\1", _LABEL.sub("", text))
    text = re.sub(r"[\s.,'’_/\-‐-―−]", "", re.sub(r"[•●#]", MASK, text))
    if re.fullmatch(r"(?=.{9}$)X{2,}\d+X*|(?=.{9}$)\d+X{2,}\d*[A-Z]?", text):
        return text.replace("X", MASK)
    if found := _DNI.fullmatch(re.sub(r"\A0+(?=\d{8})", "", text)):
        number, letter = found[1].zfill(8), found[2]
        right = dni.calc_check_digit(number)
        # A short number with the wrong letter, as `1A`, is no DNI: it stays as it was written.
        if len(found[1]) > 5 or not letter or (letter == right and len(found[1]) > 1):
            return number + (letter or right)
    elif found := _NIE.fullmatch(text):
        number = found[1] + found[2].zfill(7)
        return number + (found[3] or nie.calc_check_digit(number))
    return text


def campus_id(text: str) -> str:
    """As `normalise_id`, but a plain number is given no zeros and no check letter."""
    found = re.fullmatch(r"[#'=\"]*([0-9]+)(?:[.,]0+)?\"?", text)
    return found[1] if found else normalise_id(text)


def group_of(national_id: str) -> int | None:
    """The parity of the last digit. None when there is no digit, or when it is hidden."""
    national_id = normalise_id(national_id)
    if is_rounded(national_id):
        return None
    if len(national_id) == 9 and national_id.endswith(MASK):
        national_id = national_id[:-1]  # the check letter of a DNI or an NIE
    last = re.search(r"([0-9*])[^0-9*]*\Z", national_id)
    return int(last[1]) % 2 if last and last[1] != MASK else None


def is_rounded(national_id: str) -> bool:
    """Whether a spreadsheet has turned it into `9,9E+07`, losing its last digits."""
    return _SCIENTIFIC.fullmatch(national_id) is not None


def is_spanish(national_id: str) -> bool:
    return re.fullmatch(r"[0-9XYZ][0-9]{7}[A-Z]", national_id) is not None


def has_wrong_letter(national_id: str) -> bool:
    return is_spanish(national_id) and not (dni.is_valid(national_id) or nie.is_valid(national_id))


def id_likeness(value: str) -> float:
    """How much a cell looks like a national ID, rather than a campus's own number."""
    if len(value) > 40 or "@" in value or not re.search(r"\d", value):
        return 0
    national_id = normalise_id(value)
    if MASK in national_id or is_rounded(national_id):
        return 0.75
    if not is_spanish(national_id):
        return 0.25
    if re.search(r"[A-Za-z]", value):
        return 1
    return WITHOUT_LETTER if len(national_id.lstrip("0")) == 9 else 0.25
