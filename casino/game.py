"""Seats both games at the engine's tables, within each player's credits and limits."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django.template.defaultfilters import floatformat
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.ledger import services as ledger
from accounts.models import User
from casino import forms, limits, pots, services, stakes
from casino.blackjack import cards, edges
from casino.blackjack import rules as blackjack_rules
from casino.blackjack import state as blackjack
from casino.models import GameKey, Round
from casino.roulette import payout, wheel
from casino.roulette import rules as roulette_rules
from casino.roulette import state as roulette
from casino.stakes import Prospect, Result, TimeUp
from tables.game import Game, Seating, register
from tables.rules import Absence, Action, Context, Leave, Seat, Step
from tables.snapshots import Snapshot


class CasinoGame(Game):
    rules: ClassVar[Any]
    variants: ClassVar[Mapping[str, str | Promise]]

    seating = Seating.DROP_IN
    min_seats = 1
    max_seats = stakes.SEATS
    misses_allowed = 4
    inner_actions: ClassVar[tuple[type[Action], ...]] = (TimeUp, Absence)
    stylesheet = "casino/table.css"
    rules_url_name = "casino:rules"

    def describe(self, options: Any) -> str:
        edge = "–".join(floatformat(100 * each, 1) for each in self.edge_range(options.variant))
        values = {"kind": self.variants[options.variant], "edge": edge}
        return gettext("%(kind)s · house edge %(edge)s%%") % values

    def edge_range(self, variant: Any) -> Sequence[float]:
        """The house's edge, or its least and its most."""
        raise NotImplementedError

    def admit(self, user: User, options: Any) -> None:
        if closure := limits.leeway(user.pk).closure:
            raise closure

    def spendable(self, user_ids: Sequence[int]) -> dict[int, int]:
        return {user_id: each.spendable for user_id, each in limits.leeways(user_ids).items()}

    def view(self, snapshot: Snapshot, audience: Seat | None) -> dict[str, Any]:
        spendable = None if audience is None else snapshot.spendable.get(audience)
        view = {**self.rules.view(snapshot.state, audience), "spendable": spendable}
        # Closing gave the stakes back and the rest to the house, which the rules never hear of.
        return (
            view | {"pot": 0, "carried": 0} if snapshot.table.closed and view.get("pot") else view
        )

    def legal(self, snapshot: Snapshot, audience: Seat | None) -> list[Action]:
        if audience is None:
            return []
        state, spendable = snapshot.state, snapshot.spendable.get(audience, 0)
        offered = (self.afford(action, spendable) for action in self.rules.legal(state, audience))
        return [each for each in offered if self.rules.cost(state, each, audience) <= spendable]

    def afford(self, action: Action, spendable: int) -> Action:
        """The action, made cheaper if it is only an example that costs too much."""
        return action

    def prepare(self, snapshot: Snapshot, user: User, action: Action) -> Action:
        cost = self.rules.cost(snapshot.state, action, self.seat_of(snapshot, user.pk))
        if 0 < cost <= stakes.LARGEST_STAKE:
            leeway = limits.restrictions([user.pk])[user.pk]
            if leeway.daily_loss_cap is not None:
                # Or bets at two tables could each fit under the cap, and together pass it.
                ledger.lock(ledger.wallet(user))
                leeway = limits.leeway(user.pk)
            if refusal := leeway.refusal(cost):
                raise refusal
        return action

    def record(self, snapshot: Snapshot, action: Action, context: Context, step: Step[Any]) -> None:
        before, after, seat = snapshot.state, step.state, context.seat
        forfeit = before.forfeit(seat) if isinstance(action, Leave) else 0
        # A stake is still held if bets turn out to have closed just before its owner left.
        if seat is not None and forfeit and seat not in self.held(after):
            self._record_plays(
                snapshot, {seat: (Result(seat, forfeit, returned=0), Prospect())}, None
            )
        if after.round != before.round:
            played = Round.objects.create(
                table=snapshot.table.pk,
                number=after.last.number,
                game=self.key,
                seed=after.last.seed,
                drawn=after.last.drawn,
            )
            prospects = self.prospects(before, after)
            by_seat = {each.seat: (each, prospects[each.seat]) for each in after.last.results}
            self._record_plays(snapshot, by_seat, played)

    def prospects(self, before: Any, after: Any) -> Mapping[Seat, Prospect]:
        """For the round that was settled between these two states."""
        raise NotImplementedError

    def _record_plays(
        self,
        snapshot: Snapshot,
        by_seat: Mapping[Seat, tuple[Result, Prospect]],
        played: Round | None,
    ) -> None:
        sitters = snapshot.table.seats.filter(number__in=by_seat, user__isnull=False)
        by_user = {user: by_seat[seat] for seat, user in sitters.values_list("number", "user")}
        services.record_plays(game=self.key, results=by_user, played=played)
        if snapshot.state.variant == "pot":
            pots.note({user: own.returned - own.staked for user, (own, _) in by_user.items()})

    def held(self, state: Any) -> Mapping[Seat, int]:
        return self.rules.held(state)


@register
class Blackjack(CasinoGame):
    key = GameKey.BLACKJACK.value
    title = GameKey.BLACKJACK.label
    blurb = _("Get nearer to 21 than the dealer, without going over.")
    icon = "casino/blackjack.svg"
    script = "casino/blackjack/table.js"
    simulation = "casino.blackjack.simulation"
    rules: ClassVar[Any] = blackjack_rules
    state_type = blackjack.State
    options_type = blackjack.Options
    options_form = forms.BlackjackForm
    variants = forms.DEALERS
    actions = (blackjack.Bet, blackjack.SitOut, blackjack.Hit, blackjack.Stand, blackjack.Double)

    def constants(self) -> blackjack.Constants:
        return blackjack.Constants(
            idle_ms=blackjack_rules.IDLE_MS,
            betting_ms=blackjack_rules.BETTING_MS,
            away_ms=blackjack_rules.AWAY_MS,
            turn_ms=blackjack_rules.TURN_MS,
            halves_returned=cards.HALVES_RETURNED,
        )

    def edge_range(self, variant: Any) -> Sequence[float]:
        return sorted({edges.odds(variant, players).edge for players in (1, stakes.SEATS)})

    def prospects(self, before: Any, after: Any) -> Mapping[Seat, Prospect]:
        return edges.prospects(after.variant, after.last.hands)

    def wind_up(self, state: blackjack.State) -> Action | None:
        return TimeUp() if state.is_dealt else None


@register
class Roulette(CasinoGame):
    key = GameKey.ROULETTE.value
    title = GameKey.ROULETTE.label
    blurb = _("A minute to place your chips, and 37 pockets for the ball.")
    icon = "casino/roulette.svg"
    script = "casino/roulette/table.js"
    rules: ClassVar[Any] = roulette_rules
    state_type = roulette.State
    options_type = roulette.Options
    options_form = forms.RouletteForm
    variants = forms.WHEELS
    actions = (roulette.Bet, roulette.Undo, roulette.Clear, roulette.Repeat, roulette.Done)
    inner_actions = (*CasinoGame.inner_actions, roulette.AtAPot)

    def describe(self, options: Any) -> str:
        if options.variant != "pot":
            return super().describe(options)
        cap = gettext("you can win %(most)s a day") % {"most": pots.PRIZES_A_DAY}
        return f"{super().describe(options)} · {cap}"

    def prepare(self, snapshot: Snapshot, user: User, action: Action) -> Action:
        action = super().prepare(snapshot, user, action)
        if snapshot.state.variant == "pot" and isinstance(action, roulette.Bet | roulette.Repeat):
            return roulette.AtAPot(action, pots.may_gain(user, snapshot.table.pk))
        return action

    def constants(self) -> roulette.Constants:
        return roulette.Constants(roulette_rules.BETTING_MS, roulette_rules.SPIN_MS)

    def afford(self, action: Action, spendable: int) -> Action:
        if isinstance(action, roulette.Bet) and 0 < spendable < action.amount:
            return replace(action, amount=spendable)
        return action

    def edge_range(self, variant: Any) -> Sequence[float]:
        return [0 if variant == "pot" else wheel.EDGE]

    def prospects(self, before: Any, after: Any) -> Mapping[Seat, Prospect]:
        return payout.prospects(before)

    def wind_up(self, state: roulette.State) -> Action | None:
        return TimeUp() if state.is_spinning else None
