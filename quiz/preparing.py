"""Turns what a person sent into a move, adding what only the database knows."""

import secrets

import msgspec

from classroom.check_in import codes
from documents.text import one_line
from quiz import rehearsal, vetting
from quiz.models import Checkpoint, Participant, Turn
from quiz.rules import actions as a
from quiz.rules import card, people, permits, scores, silent
from quiz.rules.state import GROUPS, Group, Phase, Play, Scores, State
from quiz.silent import recall
from quiz.surroundings import Card, Surroundings
from refusals import Malformed
from tables.chance import Chance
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
            _require_code(snapshot.table.pk, user_id, code, around.person(seat).pk)
            return a.Arrive(_group(around, seat))
        case a.Guess(typed):
            return a.Guess(_a_term(typed))
        case a.Recall(typed) if seat is not None:
            silent.require(state, seat, "may_recall")
            return recall.answered(state, around, _a_term(typed))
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
        case a.AddClue(typed):
            return _write(state.play, around.cards[state.play.current.term], typed)
        case a.RemoveClue() | a.RuleOnClue() if state.play.phase is Phase.WRITING:
            return _with_its_effects(state.play, around.cards[state.play.current.term], action)
        case a.Undo():
            return _step_back(state, around.quiz)
        case a.Recount():
            return a.Recounted(_scores(around.quiz, state.play.finished), _roll(around.quiz))
        case a.Simulate():
            return rehearsal.next_moves(state, around)
    return action


def _a_term(typed: str) -> str:
    if not (text := one_line(typed)[: a.LONGEST_GUESS]):
        raise Malformed("bad_answer", gettext_noop("Type an answer first."))
    return text


def _write(play: Play, term: Card, typed: str) -> Action:
    turn, words = play.current, vetting.words_in(typed)
    if len(words) == 1:
        return a.WriteClue(vetting.vet(term, turn.standing, words[0], turn.clues))
    for word in words:
        if word.casefold() not in map(str.casefold, turn.standing):
            turn = card.write(turn, vetting.vet(term, turn.standing, word, turn.clues))
    return a.ReviseCard(turn.clues)


def _with_its_effects(play: Play, term: Card, action: a.RemoveClue | a.RuleOnClue) -> Action:
    if isinstance(action, a.RemoveClue):
        changed, ruling = card.remove(play.current, action.word), None
    else:
        changed, ruling = card.rule(play.current, action.word, action.allowed), action
    revised = vetting.reconsider(term, changed)
    return action if revised == changed else a.ReviseCard(revised.clues, ruling)


def _require_code(table_id: int, user_id: int, code: str, participant_id: int) -> None:
    own = Participant.objects.filter(pk=participant_id).values_list("unticked_at", flat=True)
    codes.require(table_id, user_id, code, own.get)


def _group(around: Surroundings, seat: Seat) -> Group:
    group = around.person(seat).group
    if group is None:
        raise Refused("no_group", gettext_noop("The teacher has to assign a group first."))
    return group


def _step_back(state: State, quiz_id: int) -> a.Restore:
    kept = Checkpoint.objects.filter(quiz=quiz_id, depth=state.depth - 1).first()
    if kept is None:
        raise Refused("nothing_to_undo", gettext_noop("There is nothing to undo."))
    # Attendance is not undone, so the representatives of then may be absent now.
    play = people.fill_seats(state, msgspec.convert(kept.play, Play), Chance(secrets.token_hex()))
    # Counted again rather than kept, since an earlier turn may have been amended meanwhile.
    unscored = play.finished < state.play.finished
    return a.Restore(play, _scores(quiz_id, play.finished) if unscored else None)


def _scores(quiz_id: int, finished: int) -> Scores:
    turns = Turn.objects.filter(quiz=quiz_id, number__lte=finished).order_by("number")
    with_people = turns.select_related("quiz", "first_asker", "second_asker", "guesser")
    return scores.tally(turn.outcome() for turn in with_people)


def _roll(quiz_id: int) -> str:
    present = (
        Participant.objects.filter(quiz=quiz_id, present=True)
        .exclude(place__removed=True)
        .values_list("number", "group")
    )
    return people.rolled("", ((s, GROUPS[group]) for s, group in present if group is not None))
