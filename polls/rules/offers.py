"""The actions that each audience can send, with the one that moves the poll on first."""

from collections.abc import Sequence

from polls.rules import actions as a
from polls.rules import permits
from polls.rules.audiences import Audience, Student
from polls.rules.state import State
from tables.rules import Action


def legal(state: State, audience: Audience) -> Sequence[Action]:
    """The game fills in an answer that fits, and drops what the question has no use for."""
    offers: list[Action] = []
    if isinstance(audience, Student):
        if audience.invited:
            offers = [a.Answer() if audience.present else a.CheckIn(code="")]
    elif audience is not None:
        offers = [a.Resume(), a.ShowSpread(), a.Reveal(), a.ShowStandings()]
        offers += [a.Ask()] if state.unasked() else []
        offers += [a.End(), a.AskAgain(), a.MoreTime(), a.LetThrough()]
        offers += [a.TickEveryone(), a.Pause(), a.Undo()]
    return [action for action in offers if permits.timely(state, type(action))]
