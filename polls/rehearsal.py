"""What a rehearsal's students do next.

The teacher's screen sends `simulate` when it is offered, so they answer only while someone watches.
"""

from random import Random

from classroom.bank.content import Answer, Content, Kind, Reply, markup, read, revealed
from classroom.hall.rehearsing import ARRIVAL_PACE, ARRIVE_TOGETHER, TEACHERS_SEAT
from documents.text import words
from polls import storing
from polls.rules import actions as a
from polls.rules.state import Phase, State
from polls.surroundings import Item, Surroundings
from tables.rules import Refused, Seat, gettext_noop

ANSWER_TOGETHER = 4
ANSWER_PACE = 600
# In each round: a discussion helps.
SHARE_THAT_KNOWS = (0.5, 0.8)


def pace(state: State, around: Surroundings) -> int | None:
    """How long the simulated students take over their next move, if they have one."""
    phase = state.play.phase
    if not (around.poll and around.poll.rehearsal) or state.paused or phase is Phase.OVER:
        return None
    if _still_to_come(state, around):
        return ARRIVAL_PACE
    if phase is not Phase.ASKING:
        return None
    answered = state.cast or len(state.votes[-1].keys() - {TEACHERS_SEAT})
    return ANSWER_PACE if answered < state.present - state.is_present(TEACHERS_SEAT) else None


def next_moves(state: State, around: Surroundings) -> a.Pretend:
    if not (around.poll and around.poll.rehearsal):
        raise Refused("not_a_rehearsal", gettext_noop("Only a rehearsal has simulated students."))
    if pace(state, around) is None:
        return a.Pretend(())
    if coming := _still_to_come(state, around)[:ARRIVE_TOGETHER]:
        return a.Pretend(tuple((seat, a.Arrive(around.people[seat].group)) for seat in coming))
    item, round = around.questions[state.current.question], state.play.round
    done = set(state.votes[-1])
    if state.current.anonymous:
        done = storing.box(item.pk, round).voters or set()
        if not done and state.cast:
            return a.Pretend(())  # It has been sealed.
    silent = [
        s for s in around.people if s != TEACHERS_SEAT and state.is_present(s) and s not in done
    ]
    moves: list[tuple[Seat, a.Give | a.Cast]] = []
    for seat in silent[:ANSWER_TOGETHER]:
        answer = _answer(item, Random(f"{item.seed}:{round}:{seat}"), SHARE_THAT_KNOWS[round - 1])
        moves.append(
            (seat, a.Cast(True, "", answer) if state.current.anonymous else a.Give(answer))
        )
    return a.Pretend(tuple(moves))


def _still_to_come(state: State, around: Surroundings) -> list[Seat]:
    away = (seat for seat in around.people if seat != TEACHERS_SEAT and not state.is_present(seat))
    return [seat for seat in away if seat not in state.unticked]


def _answer(item: Item, chance: Random, share_that_knows: float) -> Answer:
    content = item.content
    if content.kind.is_scored and chance.random() < share_that_knows:
        key = revealed(content, item.seed)
        reply = Reply(key.text, key.picks[:1] if content.kind is Kind.CHOICE else key.picks)
    else:
        reply = _guess(content, chance)
    return read(content, reply, item.seed)


def _guess(content: Content, chance: Random) -> Reply:
    places = range(len(content.options))
    match content.kind:
        case Kind.NUMBER:
            return Reply(chance.choice(("1", "2", "10", "100")))
        case Kind.TEXT | Kind.OPEN:
            slips = [key + key[-1] for key in content.accepted[:1]]
            said = [*slips, *content.wrong[:2], *words(markup.plain(content.text))[-4:], "?"]
            return Reply(chance.choice(said)[:40])
        case Kind.MATCHING:
            return Reply(picks=tuple(chance.choices(places, k=len(content.prompts))))
    count = {Kind.ORDERING: len(places), Kind.SEVERAL: min(2, len(places))}.get(content.kind, 1)
    return Reply(picks=tuple(chance.sample(places, count)))
