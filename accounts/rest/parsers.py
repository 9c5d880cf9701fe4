from typing import IO, Any

import msgspec
from rest_framework import parsers
from rest_framework.exceptions import ParseError

DEEPEST = 32
# Each takes three bytes to send, and thirty times that once it is parsed.
MOST_BRACKETS = 100_000


class JSONParser(parsers.JSONParser):
    """Lets through only what both databases can store: no NUL, lone surrogate or infinity."""

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read()
        if body.count(b"[") + body.count(b"{") > MOST_BRACKETS:
            raise ParseError(f"The body opens more than {MOST_BRACKETS} brackets.")
        try:
            parsed = msgspec.json.decode(body)
        except RecursionError:
            raise _too_deep() from None
        except (msgspec.DecodeError, ValueError) as error:
            raise ParseError(f"The body cannot be read: {error}") from None
        if not isinstance(parsed, dict | list):
            raise ParseError("The body must be a JSON object.")
        _require_storable(parsed, depth=0)
        return parsed


def _require_storable(value: Any, depth: int) -> None:
    if depth > DEEPEST:
        raise _too_deep()
    if isinstance(value, str) and "\0" in value:
        raise ParseError("Text cannot hold the character U+0000.")
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for part in value:
            _require_storable(part, depth + 1)


def _too_deep() -> ParseError:
    return ParseError(f"The body is nested more than {DEEPEST} deep.")
