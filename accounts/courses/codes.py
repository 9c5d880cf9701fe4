"""The codes that people read off a wall or a slip of paper, and type."""

import re
import secrets

from django.utils.crypto import salted_hmac

# No 0, O, 1, I or L, which look alike.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
COURSE_CODE_LENGTH = 8
SLIP_CODE_LENGTH = 12


def new_course_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(COURSE_CODE_LENGTH))


def slip_code(seed: str) -> str:
    number = int.from_bytes(salted_hmac("slip code", seed, algorithm="sha256").digest())
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(SLIP_CODE_LENGTH))


def slip_digest(code: str) -> str:
    return salted_hmac("slip digest", tidy(code), algorithm="sha256").hexdigest()


def tidy(typed: str) -> str:
    return re.sub(r"[^0-9A-Z]", "", typed.upper())


def in_fours(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))
