"""Twisted stores a request's whole body and parses its form, on the event loop, before the
application hears of it. One endless request would fill the disk, and a large one stall a quiz.
"""

from typing import Any

from daphne import http_protocol
from django.conf import settings


class BoundedRequest(http_protocol.WebRequest):
    _stored = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._parsePOSTFormSubmission = False

    def handleContentChunk(self, data: bytes) -> None:
        # Just past the limit is enough for `live.body_limit` to refuse it.
        if self._stored <= settings.LARGEST_UPLOAD:
            self._stored += len(data)
            super().handleContentChunk(data)


def keep_from_twisted() -> None:
    http_protocol.WebRequest = BoundedRequest
