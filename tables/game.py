"""How a game plugs into the engine: a subclass of Game, registered in the app's `game.py`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from django import forms
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import Promise

from accounts.models import User
from tables.policies import HALL, TABLE, Policies
from tables.rules import Action, Context, Rules, Seat, Step

if TYPE_CHECKING:
    from tables.models import Table
    from tables.snapshots import Snapshot, Viewer

# Chooses from one seat's view and legal actions, with a seed. It runs in another process, so it
# is a module-level function whose module does not import Django.
Bot = Callable[[Any, Sequence[Any], str], Action]


class Seating(Enum):
    # The engine runs a waiting room. `start` calls `setup` with seats 0 to n-1, and the rules
    # never hear of joining or leaving: a bot covers for whoever goes.
    GATHER = auto()
    # `setup` runs at once, with no seats. The rules get Join and Leave, each sitting with a new
    # number, and a Leave for whoever keeps missing the clock.
    DROP_IN = auto()
    # `setup` runs at once, and the game keeps its own list of people: see `Hall`.
    HALL = auto()


class Game:
    key: ClassVar[str]
    title: ClassVar[str | Promise]
    blurb: ClassVar[str | Promise] = ""
    icon: ClassVar[str] = ""  # a static file, as are the next two
    script: ClassVar[str] = ""  # a module whose default export draws the table
    stylesheet: ClassVar[str] = ""
    rules_url_name: ClassVar[str] = ""
    simulation: ClassVar[str] = ""  # a module with `add_arguments` and `run`, for `simulate`

    rules: ClassVar[Rules]
    rules_version: ClassVar[int] = 1  # what new tables get
    earlier: ClassVar[Mapping[int, type["Game"]]] = {}  # by version: what older tables keep
    state_type: ClassVar[Any]
    options_type: ClassVar[Any]  # a Struct with a default for every field
    setup_type: ClassVar[Any] = None  # what `setup_options` gives, if not `options_type`
    options_form: ClassVar[type[forms.Form] | None] = None  # built with `user=`
    actions: ClassVar[tuple[type[Action], ...]]  # what people may send
    inner_actions: ClassVar[tuple[type[Action], ...]] = ()  # what the clock and `prepare` make
    crowd_actions: ClassVar[tuple[type[Action], ...]] = ()  # these wait to share a commit

    seating: ClassVar[Seating] = Seating.GATHER
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int]
    shares_devices: ClassVar[bool] = False  # one person may hold several seats
    # Whether a finished table's `surroundings` are read each time, and so need no refreshing.
    rereads_when_finished: ClassVar[bool] = False
    bots: ClassVar[Mapping[str, Bot]] = {}  # the first is the default, and covers for people
    bot_labels: ClassVar[Mapping[str, str | Promise]] = {}  # from the gentlest to the strongest
    bot_blurbs: ClassVar[Mapping[str, str | Promise]] = {}
    is_rated: ClassVar[bool] = False  # skill counts, and it has a `standing`
    short_options: ClassVar[Mapping[str, Any]] = {}  # what fits several games into a lesson
    prize: ClassVar[int] = 0  # credits for a winner, for each other person at the table
    misses_allowed: ClassVar[int] = 2  # clocks missed in a row before the seat is given up

    @property
    def policies(self) -> Policies:
        return HALL if self.seating is Seating.HALL else TABLE

    @property
    def has_screen(self) -> bool:
        """Whether the engine draws its tables' page."""
        return self.policies.keeps_seats and bool(self.script)

    def url(self, table: "Table") -> str:
        return reverse("tables:table", args=[table.pk])

    def describe(self, options: Any) -> str:
        """A line on a room's options, for the lobby."""
        return ""

    def describe_all(self, options: Sequence[Any]) -> list[str]:
        """For a list of rooms. A game that needs the database for it asks once, here."""
        return [self.describe(each) for each in options]

    def admit(self, user: User, options: Any) -> None:
        """Raises Refused if the user may not open or sit at a table with these options."""

    def setup_options(self, table: "Table", options: Any) -> Any:
        """What `setup` gets. A game adds here whatever it must freeze when play starts."""
        return options

    def constants(self) -> Any:
        """Today's points and clocks, as a Struct, which `setup` reads with `context.frozen`."""
        return None

    def surroundings(self, table: "Table") -> Any:
        """What views need from the database, such as names.

        It is kept as `snapshot.surroundings` until the seats change or `services.refresh` runs.
        """
        return None

    def may_see(self, table: "Table", user: User) -> bool:
        """A further condition on opening the table, besides its visibility."""
        return True

    def hidden_from(self, user: User) -> Q | None:
        """Matches the tables that `may_see` would refuse, so that the lobby leaves them out."""
        return None

    def is_host(self, snapshot: "Snapshot", user_id: int) -> bool:
        return user_id == snapshot.table.host_id

    def seat_of(self, snapshot: "Snapshot", user_id: int) -> Seat | None:
        """Called for each connection at each move, so it must be quick and make no query."""
        held = snapshot.seats_held_by(user_id)
        if len(held) > 1 and snapshot.state is not None:
            awaited = [seat for seat in self.rules.waiting_on(snapshot.state) if seat in held]
            held = awaited or held
        return held[0] if held else None

    def audience(self, snapshot: "Snapshot", viewer: "Viewer", seat: Seat | None) -> Hashable:
        """Connections with equal audiences share one view. As quick as `seat_of`."""
        return seat

    def view(self, snapshot: "Snapshot", audience: Any) -> Any:
        """The rules' view, to which a game may add from its surroundings. Makes no query."""
        return self.rules.view(snapshot.state, audience)

    def legal(self, snapshot: "Snapshot", audience: Any) -> Sequence[Action]:
        """The rules' legal actions, which a game may narrow by `snapshot.spendable`."""
        return self.rules.legal(snapshot.state, audience)

    def spendable(self, user_ids: Sequence[int]) -> Mapping[int, int]:
        """How much each of these people may stake now. Read again after every move."""
        return {}

    def prepare(self, snapshot: "Snapshot", user: User, action: Action) -> Action:
        """Turns what a person sent into the move to log, adding what the rules cannot know.

        Runs in the move's transaction. It may read and refuse, and must not write.
        """
        return action

    def redact(self, action: Action, context: Context) -> tuple[Action, Context]:
        """All that the rules and the log get of a move. Only `record` sees the rest."""
        return action, context

    def record(
        self, snapshot: "Snapshot", action: Action, context: Context, step: Step[Any]
    ) -> None:
        """Stores what outlives the table, in the move's transaction. `snapshot` precedes it."""

    def flush(self, snapshot: "Snapshot") -> None:
        """Before each commit: writes at once what `record` has gathered in `tables.memo`."""

    def race(self, snapshot: "Snapshot", action: Action) -> Hashable:
        """Crowd actions for which this is equal are timed from the same broadcast."""
        return action

    def held(self, state: Any) -> Mapping[Seat, int]:
        """Whose the credits in the table's account are. Closing the table pays them back."""
        return {}

    def wind_up(self, state: Any) -> Action | None:
        """Before the table is closed: a move that settles what should not simply be returned."""
        return None

    def winners(self, state: Any) -> Sequence[Seat]:
        return ()

    def standing(self, state: Any) -> Sequence[Any]:
        """By seat, at any moment: something to sort by, the best first. Equal ones tie."""
        return ()

    def bot_pause(self, state: Any) -> int:
        """Milliseconds that bots wait, so that people can follow."""
        return 500


class Hall(Game):
    """A crowd's game. It answers `seat_of` from its own list of people, and `url` with its page."""

    seating = Seating.HALL


games: dict[str, Game] = {}
AnyGame = TypeVar("AnyGame", bound=type[Game])


def register(game: AnyGame) -> AnyGame:
    games[game.key] = game()
    return game
