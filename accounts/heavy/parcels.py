"""A call on its way to another process, and its outcome on the way back, as bytes."""

import io
import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.utils import translation

from documents.errors import FileError
from documents.tabular import AmbiguousColumns
from live import right_of_way
from refusals import Refused


def pack(call: Callable[[], Any]) -> bytes:
    return pickle.dumps((call, translation.get_language()))


def carry_out(parcel: bytes) -> bytes:
    call, language = pickle.loads(parcel)
    try:
        with translation.override(language):
            outcome = call()
    except (Refused, FileError) as refusal:
        outcome = refusal
    packed = io.BytesIO()
    _Packer(packed).dump(outcome)
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    outcome = pickle.load(_InSteps(packed))
    if isinstance(outcome, Refused | FileError):
        raise outcome
    return outcome


class _InSteps(io.BytesIO):
    """A long roster's plan takes many moves' time to unpack. Pickle reads it 64 kB at a time."""

    def read(self, size: int | None = -1) -> bytes:
        right_of_way.pause()
        return super().read(size)


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, AmbiguousColumns):  # Asking a person needs no lambda of a reader's.
            value.fields = [replace(field, looks_like=None) for field in value.fields]
        # Pickle would call the constructor with `args`, which is not what ours take.
        if isinstance(value, Refused | FileError):
            return _blank, (type(value), value.args), vars(value)
        return NotImplemented


def _blank(kind: type[Exception], args: tuple[Any, ...]) -> Exception:
    return kind.__new__(kind, *args)
