"""Work that takes longer than a page runs in other processes, so that the class comes first.

Outside a server, as in a command, there is no class to protect and the function is simply called.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from accounts.heavy.workshop import FORGET, Workshop
from live import hub

if TYPE_CHECKING:  # A new process imports this package before it has set Django up.
    from accounts.models import User

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_workshop: Workshop | None = None


def run(
    user: "User | None",
    work: Callable[Arguments, Result],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Result:
    """Gives what `work` returns, or raises what it raises, when it has had `user`'s turn.

    `work` is a module's function, whose arguments and result can be pickled. It speaks the
    caller's language, and may read the database but not write. Never call inside a transaction.
    """
    return _ask(user, partial(work, *args, **kwargs), shared=False)


def cached(
    user: "User | None",
    work: Callable[Arguments, Result],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Result:
    """As `run`, for work whose result follows from its arguments and the language alone.

    Whoever passes the same arguments shares one result, so pass only what this user may see.
    """
    return _ask(user, partial(work, *args, **kwargs), shared=True)


def forget() -> None:
    """Has every serving process drop its results, once the transaction commits."""
    hub.publish(FORGET, {})


def start(own_hub: hub.Hub) -> None:
    """Call on the serving loop. No process starts until there is work for it."""
    global _workshop
    _workshop = Workshop(own_hub)


def _ask(user: "User | None", call: Callable[[], Result], *, shared: bool) -> Result:
    if _workshop is None or not _workshop.is_open:
        return call()
    return _workshop.ask(user.pk if user else None, call, shared=shared)
