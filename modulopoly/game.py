from collections.abc import Sequence
from typing import Any, ClassVar

from django.conf import settings
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.courses.queries import sections_among
from accounts.models import User
from modulopoly import answers, attempts, bots, cards, deals, queries, rules, standard, wording
from modulopoly.models import Edition
from modulopoly.options import Options, OptionsForm
from modulopoly.rules import actions, board
from modulopoly.rules.state import Constants, Phase, Setup, State
from modulopoly.rules.views import View
from refusals import Refused, gettext_noop
from tables.game import Game, register
from tables.models import Table
from tables.rules import Action, Context, Rules, Seat, Step
from tables.snapshots import Snapshot

# Long enough for a pawn to walk, and for people to read the card in front of the bot.
PAUSES_MS = {Phase.PAWN: 400, Phase.BUY: 1500, Phase.CHANCE: 3500, Phase.ANSWER: 4500}
PAUSE_AFTER_A_VERDICT_MS = 3000
USUAL_PAUSE_MS = 1300
QUICK_MOVES_OF_A_PROGRAM = 3


@register
class Modulopoly(Game):
    key = "modulopoly"
    title = "Modulopoly"
    blurb = _("Answer questions, collect a module of each colour, and pass the exam first.")
    icon = "modulopoly/icon.svg"
    script = "modulopoly/table.js"
    stylesheet = "modulopoly/modulopoly.css"
    rules_url_name = "modulopoly:rules"
    simulation = "modulopoly.simulation"

    rules: ClassVar[Rules] = rules
    state_type = State
    options_type = Options
    options_form = OptionsForm
    setup_type = Setup

    inner_actions = actions.INNER_ACTIONS
    actions = actions.PEOPLES_ACTIONS

    max_seats = board.PAWNS
    shares_devices = True
    rereads_when_finished = True
    bots = {"classmate": bots.classmate, "beginner": bots.beginner, "top": bots.top_of_class}
    bot_labels = {
        "beginner": _("Beginner"),
        "classmate": _("Classmate"),
        "top": _("Top of the class"),
    }
    bot_blurbs = {
        "beginner": _("Knows a few answers"),
        "classmate": _("Knows half the answers"),
        "top": _("Knows most answers"),
    }
    is_rated = True
    short_options = {"seconds": 30}
    prize = 40

    def describe(self, options: Options) -> str:
        return self.describe_all([options])[0]

    def describe_all(self, options: Sequence[Options]) -> list[str]:
        editions = Edition.objects.filter(pk__in={each.edition or 0 for each in options})
        names, languages = dict(editions.values_list("pk", "name")), dict(settings.LANGUAGES)
        return [
            names.get(each.edition) or gettext("A course's edition")
            if each.edition
            else f"{gettext('Standard edition')} · {languages[each.language]}"
            for each in options
        ]

    def admit(self, user: User, options: Options) -> None:
        if options.edition is None:
            return
        edition = queries.playable_by(user).filter(pk=options.edition).first()
        if edition is None or edition.course.archived:
            raise _no_such_edition()
        sections = sections_among(edition.course, [user.pk])
        if not cards.rows_of(edition, sections=sections).exists():
            raise deals.no_open_questions()

    def may_see(self, table: Table, user: User) -> bool:
        edition = table.options.get("edition")
        return (
            edition is None
            or table.seats.filter(user=user).exists()
            or queries.playable_by(user).filter(pk=edition).exists()
        )

    def hidden_from(self, user: User) -> Q:
        playable = list(queries.playable_by(user).values_list("pk", flat=True))
        return ~Q(options__edition=None) & ~Q(options__edition__in=playable)

    def setup_options(self, table: Table, options: Options) -> Setup:
        edition: Any
        if options.edition is None:
            edition = standard.edition(options.language)
            deck = edition.questions
        elif edition := Edition.objects.filter(pk=options.edition).first():
            deck = deals.deal(table, edition)
        else:
            raise _no_such_edition()
        kinds = table.seats.order_by("number").values_list("bot", flat=True)
        return Setup(
            name=edition.name,
            language=edition.language,
            board=edition.board,
            chance=edition.chance,
            questions=deck,
            seconds=options.seconds,
            bots=tuple(seat for seat, kind in enumerate(kinds) if kind),
        )

    def constants(self) -> Constants:
        return Constants(
            all_points=board.ALL_POINTS,
            cards_of_a_colour=board.CARDS_OF_A_COLOUR,
            least_roll_to_pass=board.LEAST_ROLL_TO_PASS,
            quick_move_ms=rules.QUICK_MOVE_MS,
        )

    def surroundings(self, table: Table) -> deals.Hidden:
        return deals.hidden_at(table)

    def view(self, snapshot: Snapshot, audience: Seat | None) -> View:
        hidden: deals.Hidden = snapshot.surroundings
        withheld = hidden.from_watchers if audience is None else hidden.from_players
        view = rules.view(snapshot.state, audience, withheld=withheld)
        if view.chance is None:
            return view
        with translation.override(view.language):
            return replace(view, chance_rule=wording.rule_of(view.chance))

    def prepare(self, snapshot: Snapshot, user: User, action: Action) -> Action:
        state: State = snapshot.state
        if not isinstance(action, actions.Answer) or state.asking is None:
            return action
        card = state.setup.questions[state.asking.question]
        return actions.CheckedAnswer(
            action.text, answers.is_match(action.text, card, state.setup.questions)
        )

    def record(
        self, snapshot: Snapshot, action: Action, context: Context, step: Step[State]
    ) -> None:
        before: State = snapshot.state
        verdict = step.state.verdict
        if not snapshot.table.options.get("edition") or not before.asking or not verdict:
            return
        if verdict.asking.given and not isinstance(action, actions.Recall):
            attempts.record(
                table_id=snapshot.table.pk,
                sitter=snapshot.seats[verdict.asking.seat],
                verdict=verdict,
                judged=before.phase is Phase.JUDGE,
            )

    def winners(self, state: State) -> list[Seat]:
        return [state.current] if state.phase is Phase.OVER else []

    def standing(self, state: State) -> list[tuple[bool, int, int]]:
        """The winner, and then whoever lacks the fewest points for the exam, and colours."""
        goals, winners = rules.view(state, None).goals, self.winners(state)
        # Whoever is sitting the exam has just paid for it.
        lacks = [
            0 if p.square == board.CENTRE else g.points
            for p, g in zip(state.players, goals, strict=True)
        ]
        return [(n not in winners, lacks[n], len(goal.colours)) for n, goal in enumerate(goals)]

    def bot_pause(self, state: State) -> int:
        if state.quick_moves >= QUICK_MOVES_OF_A_PROGRAM:
            return 0
        if state.verdict and state.events[-1].kind in ("right", "wrong", "fails"):
            return PAUSE_AFTER_A_VERDICT_MS
        return PAUSES_MS.get(state.phase, USUAL_PAUSE_MS)


def _no_such_edition() -> Refused:
    why = gettext_noop("That edition does not exist, or is not one that you may play.")
    return Refused("no_such_edition", why)
