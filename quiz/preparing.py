"""Turns what a person sent into a move, adding what only the database knows."""

import msgspec

from live import clock
from quiz import codes, rehearsal, vetting
from quiz.models import Checkpoint, Participant, Turn
from quiz.rules import actions as a
from quiz.rules import people, permits, scores
from quiz.rules.state import GROUPS, Group, Play, Scores, State
from quiz.surroundings import Surroundings
from tables.rules import Action, Context, Refused, Seat, gettext_noop
from tables.snapshots import Snapshot


def prepare(snapshot: Snapshot, user_id: int, action: Action) -> Action:
    state: State = snapshot.state
    around: Surroundings = snapshot.surroundings
    seat = around.seats.get(user_id)
    # First, so that no refusal below tells an outsider anything about the term.
    permits.check(state, action, Context(0, seat=seat, by_host=user_id in around.teachers))
    match action:
        case a.CheckIn(code) if seat is not None:
            _require_code(snapshot.table.pk, user_id, code)
            return a.Arrive(_group(around, seat))
        case a.Tick(ticked, present, group):
            around.person(ticked)
            if not present and group is not None and state.group_of(ticked) is None:
                return a.Regroup(ticked, group)
            if present and group is None:
                group = _group(around, ticked)
            return a.Roll(((ticked, group if present else None),))
        case a.TickEveryone():
            enrolled = [(s, p.group) for s, p in around.people.items() if p.enrolled]
            return a.Roll(tuple((s, group) for s, group in enrolled if group is not None))
        case a.Begin():
            known = around.youngest([s for two in state.play.representatives for s in two])
            return action if known is None else a.Begin(known)
        case a.AddClue(word):
            turn = state.play.current
            return a.WriteClue(vetting.vet(around.cards[turn.term], turn.standing, word))
        case a.Undo():
            return _step_back(state, around.quiz)
        case a.Recount():
            return a.Recounted(_scores(around.quiz, state.play.finished), _roll(around.quiz))
        case a.Simulate():
            return rehearsal.next_moves(state, around)
    return action


def _require_code(table_id: int, user_id: int, code: str) -> None:
    if not (
        codes.is_current(table_id, code, clock.now()) or codes.is_ticket(table_id, user_id, code)
    ):
        why = gettext_noop("That code is wrong or has expired. Type the one on the screen now.")
        raise Refused("wrong_code", why)


def _group(around: Surroundings, seat: Seat) -> Group:
    group = around.person(seat).group
    if group is None:
        raise Refused("no_group", gettext_noop("The teacher has to assign a group first."))
    return group


def _step_back(state: State, quiz_id: int) -> a.Restore:
    kept = Checkpoint.objects.filter(quiz=quiz_id, depth=state.depth - 1).first()
    if kept is None:
        raise Refused("nothing_to_undo", gettext_noop("There is nothing to undo."))
    play = msgspec.convert(kept.play, Play)
    # Counted again rather than kept, since an earlier turn may have been amended meanwhile.
    unscored = play.finished < state.play.finished
    return a.Restore(play, _scores(quiz_id, play.finished) if unscored else None)


def _scores(quiz_id: int, finished: int) -> Scores:
    turns = Turn.objects.filter(quiz=quiz_id, number__lte=finished).order_by("number")
    with_people = turns.select_related("first_asker", "second_asker", "guesser")
    return scores.tally(turn.outcome() for turn in with_people)


def _roll(quiz_id: int) -> str:
    present = Participant.objects.filter(quiz=quiz_id, present=True).values_list("number", "group")
    return people.rolled("", ((s, GROUPS[group]) for s, group in present if group is not None))
