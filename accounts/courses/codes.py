"""The codes that people read off a wall or a slip of paper, and type."""

import re
import secrets

# No 0, O, 1, I or L, which look alike.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
COURSE_CODE_LENGTH = 8
SLIP_CODE_LENGTH = 12


def new_course_code() -> str:
    return _draw(COURSE_CODE_LENGTH)


def new_slip_code() -> str:
    return _draw(SLIP_CODE_LENGTH)


def _draw(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def tidy(typed: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", typed.upper())


def in_fours(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))
