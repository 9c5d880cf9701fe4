"""How a service or a game's rules say no. Free of Django, so that rules can use it."""


def gettext_noop(message: str) -> str:
    """Marks a message for translation, which happens when somebody is shown it."""
    return message


class Refused(Exception):
    """A request that is understood and turned down. It has changed nothing.

    `message` is English, marked with `gettext_noop`, with `%(name)s` for each of `details`.
    """

    status = 409

    def __init__(self, code: str, message: str, /, **details: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.details = details


class Malformed(Refused):
    status = 400


class Forbidden(Refused):
    status = 403


class TooMany(Refused):
    status = 429
