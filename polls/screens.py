"""What each screen is sent. Only the console gets a key, or a free text, before it is shown."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from classroom.bank.content import Answer, Kind, Reply, as_reply, close_answers, score
from polls import rehearsal, spreads, standings
from polls.rules import audiences
from polls.rules.audiences import Scene, Screen, Student
from polls.rules.state import AT_A_QUESTION, BEFORE_THE_KEY, Phase, State
from polls.spreads import Spread
from polls.surroundings import Item, Surroundings
from tables.rules import Seat

TEXTS_PROJECTED = 60
# Of those that wait for the teacher, and as many of the others. The ids of all fit in one action.
TEXTS_LISTED = 150


class Phone(Struct, frozen=True, omit_defaults=True):
    scene: Scene
    invited: bool
    present: bool
    group: int | None = None
    question: Raw | None = None
    saved: Reply | None = None
    key: Raw | None = None
    score: float | None = None
    spread: Spread | None = None
    points: int | None = None
    place: int | None = None
    race: list[int] | None = None


class Front(Struct, frozen=True):
    """What the console and the projector both get."""

    scene: Scene
    present: int
    answered: int
    question: Raw | None
    has_key: bool  # or an explanation
    key: Raw | None
    spreads: list[Spread]
    waiting: int  # free texts that are neither let through nor held back
    arrivals: list[Seat]
    leaders: list[tuple[Seat, int]]
    names: dict[Seat, str]
    race: list[int] | None
    undoes: str
    pace: int | None


class Listed(Struct, frozen=True):
    number: int
    text: str
    kind: Kind
    anonymous: bool


class Console(Front, frozen=True):
    roster: Raw
    roll: str
    let_through: dict[str, bool]
    number: int | None  # the question's
    close: list[tuple[str, int]]
    unasked: list[Listed]


class Stage:
    """One state of a poll. What its views share is worked out once."""

    def __init__(self, state: State, around: Surroundings) -> None:
        assert around.poll is not None
        self.state, self.around, self.poll = state, around, around.poll
        self.phase = state.play.phase
        self.scene = audiences.view(state, None)
        is_asked = self.phase in AT_A_QUESTION
        self.item: Item | None = around.questions[state.current.question] if is_asked else None

    def view(self, audience: Screen | Student) -> Struct:
        if isinstance(audience, Student):
            return self._phone(audience)
        return self._console() if audience is Screen.CONSOLE else self._projector()

    def waiting(self) -> list[str]:
        """The ids of the free texts on which the teacher has not spoken."""
        if not self.item or not spreads.is_free_text(self.item.content):
            return []
        ids = dict.fromkeys(text.id for spread in self._spreads for text in spread.texts)
        return [id for id in ids if id not in self.state.let_through]

    @cached_property
    def _rounds(self) -> Sequence[Sequence[Answer]]:
        state = self.state
        if not self.scene.anonymous:
            return [
                [given.answer for seat, given in votes.items() if state.is_present(seat)]
                for votes in state.votes
            ]
        # Seen as they came, they would point to whoever had just looked up from their phone.
        return [] if self.phase is Phase.ASKING else self.around.ballots

    @cached_property
    def _spreads(self) -> list[Spread]:
        if not (item := self.item):
            return []
        return [spreads.spread_of(item.content, item.seed, answers) for answers in self._rounds]

    @cached_property
    def _public_spreads(self) -> list[Spread]:
        if not self.item or self.phase is Phase.ASKING:
            return []
        shown = self._spreads
        if spreads.is_free_text(self.item.content):
            shown = list(map(self._moderated, shown))
        shown = [replace(spread, texts=spread.texts[:TEXTS_PROJECTED]) for spread in shown]
        return shown if self.phase is Phase.REVEALED else list(map(spreads.without_key, shown))

    def _moderated(self, spread: Spread) -> Spread:
        passed = [id for id, is_let in self.state.let_through.items() if is_let]
        order = {id: place for place, id in enumerate(passed)}
        texts = [text for text in spread.texts if text.id in order]
        if self.item and self.item.content.wall:
            texts.sort(key=lambda text: -order[text.id])
        return replace(spread, texts=texts)

    @cached_property
    def _ranking(self) -> list[tuple[Seat, int]]:
        is_shown = self.poll.podium and self.phase not in BEFORE_THE_KEY
        return standings.ranking(self.state) if is_shown else []

    @cached_property
    def _ascending(self) -> list[int]:
        return [points for _seat, points in reversed(self._ranking)]

    @cached_property
    def _race(self) -> list[int] | None:
        return standings.race(self.state) if self.poll.race else None

    def _phone(self, me: Student) -> Phone:
        if not me.present:
            # The same all through the poll, so that it is sent nothing.
            phase = Phase.OVER if self.phase is Phase.OVER else Phase.GATHERING
            return Phone(replace(audiences.view(State(), None), phase=phase), me.invited, False)
        points = me.points if self.poll.podium else None
        own = Phone(
            self.scene,
            invited=True,
            present=True,
            group=me.group if self.poll.race else None,
            points=points,
            place=standings.place(points, self._ascending) if points else None,
            race=self._race if self.phase in (Phase.STANDINGS, Phase.OVER) else None,
        )
        if not (item := self.item):
            return own
        content, is_revealed = item.content, self.phase is Phase.REVEALED
        scored = score(content, me.answer) if me.answer and is_revealed else None
        has_bars = content.kind in (Kind.CHOICE, Kind.SEVERAL, Kind.OPINION)
        return replace(
            own,
            question=item.shown,
            saved=as_reply(content, me.answer, item.seed) if me.answer else None,
            key=item.key if is_revealed else None,
            score=None if scored is None else float(scored),
            spread=self._public_spreads[-1] if has_bars and self._public_spreads else None,
        )

    def _projector(self) -> Front:
        state, item, people = self.state, self.item, self.around.people
        # A nickname is free text, so it is shown only if it wins.
        arrivals = [s for s in state.arrivals if s in people and not people[s].is_guest]
        leaders = self._ranking[: standings.ON_THE_PODIUM]
        named = [*arrivals, *(seat for seat, _points in leaders)]
        return Front(
            scene=self.scene,
            present=state.present,
            answered=state.cast if self.scene.anonymous else sum(map(len, self._rounds[-1:])),
            question=item.shown if item else None,
            has_key=bool(item and (item.content.kind.is_scored or item.content.explanation)),
            key=item.key if item and self.phase is Phase.REVEALED else None,
            spreads=self._public_spreads,
            waiting=len(self.waiting()),
            arrivals=arrivals,
            leaders=leaders,
            names={seat: people[seat].name for seat in named if seat in people},
            race=self._race,
            undoes=state.play.after,
            pace=rehearsal.pace(state, self.around),
        )

    def _console(self) -> Console:
        state, item, front = self.state, self.item, self._projector()
        has_closed = item and self.phase is not Phase.ASKING
        answers = [answer for each in self._rounds for answer in each]
        unasked = ((number, self.around.questions[number]) for number in state.unasked())
        spreads = [self._for_the_teacher(spread) for spread in self._spreads]
        return Console(
            **asdict(replace(front, key=item.key if item else None, spreads=spreads)),
            roster=self.around.roster,
            roll=state.roll,
            let_through=state.let_through,
            number=state.current.question if item else None,
            close=list(close_answers(item.content, answers)) if item and has_closed else [],
            unasked=[Listed(n, q.opening, q.content.kind, q.anonymous) for n, q in unasked],
        )

    def _for_the_teacher(self, spread: Spread) -> Spread:
        said = self.state.let_through
        waiting = [text for text in spread.texts if text.id not in said][:TEXTS_LISTED]
        settled = [text for text in spread.texts if text.id in said][:TEXTS_LISTED]
        listed = {*waiting, *settled}
        return replace(spread, texts=[text for text in spread.texts if text in listed])


def stage_of(state: State, around: Surroundings) -> Stage:
    stage = around.drawn.get("stage")
    if stage is None or stage.state is not state:
        stage = around.drawn["stage"] = Stage(state, around)
    return stage
