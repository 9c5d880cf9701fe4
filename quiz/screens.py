"""What each screen is sent: the rules' scene, with the names and texts that it may see."""

from collections import Counter
from typing import Any

import msgspec

from quiz import rehearsal
from quiz.rules import audiences, card, hands, scores, silent, turns
from quiz.rules.audiences import Scene, Screen, Student
from quiz.rules.state import GROUPS, IN_A_TURN, Answer, Clue, Group, Options, Phase, State, Value
from quiz.silent import recall
from quiz.surroundings import Surroundings
from tables.rules import Milliseconds, Seat

WHEEL_SLICES = 12
LEADERS = 5
# Attendance that is older than this was taken in another class.
ROLL_LASTS = 8 * 60 * 60 * 1000


class ShownTerm(Value, frozen=True):
    text: str
    expansion: str = ""
    description: str = ""


class SharedCard(Value, frozen=True):
    """For the two who ask and the teacher alone."""

    term: ShownTerm
    askers: tuple[Seat, ...]
    clues: tuple[Clue, ...]
    standing: tuple[str, ...]
    unread: tuple[str, ...]
    notes: list[tuple[Seat, str]]


class Recall(Value, frozen=True):
    description: str
    term: str = ""  # once they have answered


class Guesses(Value, frozen=True):
    students: int
    right: int | None = None  # once the turn has ended


class Phone(Value, frozen=True):
    scene: Scene
    me: dict[str, Any]
    names: dict[Seat, str]
    topic: str = ""
    revealed: str = ""
    card: SharedCard | None = None
    has_code: bool = True  # to check in with
    place: int | None = None  # once the quiz is over
    recall: Recall | None = None


class Projector(Value, frozen=True, omit_defaults=False):
    scene: Scene
    options: Options
    names: dict[Seat, str]
    present: list[int]
    representatives: tuple[tuple[Seat, ...], ...]
    leaders: list[tuple[Seat, int]]
    wheel: list[str]
    topic: str
    written: int
    out: tuple[Seat, ...]
    revealed: ShownTerm | None
    arrivals: list[Seat]
    checks_in_again: bool
    asked_more: Group | None
    undoes: str
    pace: int | None
    knows: bool | None  # whether a simulated student's answer is right
    flagged: int = 0  # words still to be read, which stay secret
    flagged_heard: list[str] = []
    terms_left: int = 0
    guesses: Guesses | None = None


class Console(Value, frozen=True, omit_defaults=False):
    scene: Scene
    options: Options
    roster: msgspec.Raw  # seat, name, group, still enrolled
    roll: str
    roll_expires: Milliseconds | None
    away: int
    present: list[int]
    volunteers: list[Seat]
    representatives: tuple[tuple[Seat, ...], ...]
    leaders: list[tuple[Seat, int]]
    topic: str
    card: SharedCard | None
    out: tuple[Seat, ...]
    answer: Answer | None
    revealed: ShownTerm | None
    terms_left: int
    asked_more: Group | None
    undoes: str
    hasty: list[tuple[Seat, int]]
    streaks: list[tuple[Seat, tuple[Seat, ...], int]]
    pace: int | None
    says: str
    barred: list[Seat] = []  # from answering, apart from the absent and the group that has to wait
    guesses: Guesses | None = None


def view(state: State, around: Surroundings, audience: Screen | Student) -> Value:
    scene = audiences.view(state, audience)
    if isinstance(audience, Student):
        return _phone(state, around, scene, audience)
    return (_console if audience is Screen.CONSOLE else _projector)(state, around, scene)


def _phone(state: State, around: Surroundings, scene: Scene, me: Student) -> Phone:
    if me.group is None:
        phase = Phase.OVER if scene.phase is Phase.OVER else Phase.GATHERING
        return Phone(Scene(phase, (0, 0), 0, 0), me._asdict(), {}, has_code=state.options.phones)
    revealed = _revealed(state, around)
    shared = _card(state, around) if me.standing == "asks" else None
    named = [scene.answering, scene.guesser, *(state.play.current.askers if shared else ())]
    return Phone(
        scene=scene,
        me=me._asdict(),
        names=around.names(named),
        topic="" if scene.phase is Phase.SPINNING else _topic(state, around),
        revealed=revealed.text if revealed else "",
        card=shared,
        place=scores.place(state.scores, me.points) if scene.phase is Phase.OVER else None,
        recall=_recall(state, around, me),
    )


def _projector(state: State, around: Surroundings, scene: Scene) -> Projector:
    play, turn = state.play, state.play.turn
    leaders, out = scores.leaders(state.scores, LEADERS), turn.out if turn else ()
    says = rehearsal.answer_given(turn, around) if turn and play.phase is Phase.ANSWERING else ""
    arrivals = [seat for seat in state.arrivals if state.group_of(seat) is not None]
    named = [scene.answering, scene.guesser, *play.representatives[0], *play.representatives[1]]
    flagged = [clue.word for clue in card.flagged(turn)] if turn and play.phase in IN_A_TURN else []
    return Projector(
        scene=scene,
        options=state.options,
        names=around.names([*named, *out, *arrivals, *(seat for seat, _ in leaders)]),
        present=_present(state),
        representatives=play.representatives,
        leaders=leaders,
        wheel=_wheel(state, around) if play.phase in (Phase.READY, Phase.SPINNING) else [],
        topic=_topic(state, around),
        written=len(turn.standing) if turn else 0,
        flagged=sum(word not in scene.heard for word in flagged),
        flagged_heard=[word for word in flagged if word in scene.heard],
        terms_left=turns.terms_left(state),
        out=out,
        revealed=_revealed(state, around),
        arrivals=arrivals,
        checks_in_again=state.paused and bool(state.away),
        asked_more=turns.asked_more(play),
        undoes=play.after,
        pace=rehearsal.pace(state, around),
        knows=says == _term(state, around).text if says else None,
        guesses=_guesses(state, around),
    )


def _console(state: State, around: Surroundings, scene: Scene) -> Console:
    play, turn = state.play, state.play.turn
    answering = turn if play.phase is Phase.ANSWERING else None
    return Console(
        scene=scene,
        options=state.options,
        roster=around.roster,
        roll=state.roll,
        roll_expires=state.roll_since + ROLL_LASTS if state.roll_since else None,
        away=len(state.away),
        present=_present(state),
        volunteers=sorted(state.volunteers),
        representatives=play.representatives,
        leaders=scores.leaders(state.scores, LEADERS),
        topic=_topic(state, around),
        card=_card(state, around),
        out=turn.out if turn else (),
        barred=_barred(state),
        answer=answering.answer if answering else None,
        revealed=_revealed(state, around),
        terms_left=turns.terms_left(state),
        asked_more=turns.asked_more(play),
        undoes=play.after,
        hasty=Counter(dict(sorted(state.hasty.items()))).most_common(LEADERS),
        streaks=scores.streaks(state.scores),
        pace=rehearsal.pace(state, around),
        says=rehearsal.answer_given(answering, around) if answering else "",
        guesses=_guesses(state, around),
    )


def _recall(state: State, around: Surroundings, me: Student) -> Recall | None:
    if not me.silent or (term := recall.term_for(state, around)) is None:
        return None
    return Recall(recall.question_on(term), "" if me.silent == "may_recall" else term.text)


def _guesses(state: State, around: Surroundings) -> Guesses | None:
    if (shown := around.verdicts_shown(state.play)) and shown.by_seat:
        return Guesses(len(shown.by_seat), shown.right)
    students = silent.guessers(state) if state.play.phase in IN_A_TURN else 0
    return Guesses(students) if students else None


def _barred(state: State) -> list[Seat]:
    if state.play.phase not in (Phase.HANDS, Phase.ANSWERING):
        return []
    turn = state.play.current
    candidates = {*turn.askers, *turn.out, *state.scores.won_from}
    return sorted(seat for seat in candidates if hands.bar(state, seat))


def _present(state: State) -> list[int]:
    return [state.roll.count(str(group)) for group in GROUPS]


def _topic(state: State, around: Surroundings) -> str:
    return around.cards[state.play.turn.term].topic if state.play.turn else ""


def _term(state: State, around: Surroundings) -> ShownTerm:
    term = around.cards[state.play.current.term]
    return ShownTerm(term.text, term.expansion, term.description)


def _revealed(state: State, around: Surroundings) -> ShownTerm | None:
    is_finished = state.play.turn is not None and state.play.phase not in IN_A_TURN
    return _term(state, around) if is_finished else None


def _card(state: State, around: Surroundings) -> SharedCard | None:
    if state.play.phase not in IN_A_TURN or state.play.phase is Phase.SPINNING:
        return None
    turn = state.play.current
    notes = [
        (by, text) for term, by, text in around.notes if term == turn.term and by in turn.askers
    ]
    return SharedCard(
        _term(state, around), turn.askers, turn.clues, turn.standing, turn.unread, notes
    )


def _wheel(state: State, around: Surroundings) -> list[str]:
    """The topics that could come up, as many as fit. The one that does is always among them."""
    spinning = state.play.phase is Phase.SPINNING
    played = Counter(around.cards[t].topic for t in state.play.played[: -1 if spinning else None])
    titles, first = [], 0
    for size in state.topics:
        if played[title := around.cards[first].topic] < size:
            titles.append(title)
        first += size
    shown = titles[:WHEEL_SLICES]
    if spinning and (chosen := _topic(state, around)) not in shown:
        shown[-1:] = [chosen]
    return shown
