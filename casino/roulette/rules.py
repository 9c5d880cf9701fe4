"""Roulette: a minute of betting, the spin, and the payout."""

from msgspec.structs import replace

from casino import stakes
from casino.chance import round_seed
from casino.roulette import payout, wheel
from casino.roulette.state import (
    AtAPot,
    Bet,
    Clear,
    Constants,
    Done,
    Finished,
    Options,
    Player,
    Repeat,
    Stake,
    State,
    Undo,
)
from casino.roulette.view import view as view
from casino.roulette.wheel import Pocket, Spot
from casino.stakes import TimeUp
from tables.rules import (
    HOUSE,
    Absence,
    Action,
    Context,
    Deadline,
    Join,
    Leave,
    Refused,
    Seat,
    Step,
    gettext_noop,
)

BETTING_MS = 60_000
SPIN_MS = 5_000
MOST_BETS = 200  # by one player in one round
NUMBERS_SHOWN = 12
EXAMPLE_BET = 10


def setup(options: Options, seats: tuple[Seat, ...], context: Context) -> State:
    players, constants = tuple(map(Player, seats)), context.frozen(Constants)
    empty = State(options.variant, round=0, seed="", players=players, constants=constants)
    return _new_round(empty, context)


def apply(state: State, action: Action, context: Context) -> Step[State]:
    if isinstance(action, Absence):
        return Step(replace(state, clock=state.clock and state.clock + action.ms))
    if isinstance(action, TimeUp):
        if state.pocket is None:
            return Step(_spin(state, context))
        return _settle(state, state.pocket, context)
    # The clock's own move may come a little late, and nothing may slip in before it.
    if not state.is_spinning and state.clock and context.now >= state.clock:
        state = _spin(state, context)
    step = _act(state, action, context)
    return Step(_spin_when_ready(step.state, context), step.payments)


def _spin_when_ready(state: State, context: Context) -> State:
    if state.is_spinning or not all(player.done for player in state.players):
        return state
    return _spin(state, context) if state.players else replace(state, clock=None)


def _act(state: State, action: Action, context: Context) -> Step[State]:
    if isinstance(action, Join) and context.seat is not None:
        players = (*state.players, Player(context.seat))
        clock = state.clock or context.now + state.constants.betting_ms
        return Step(replace(state, players=players, clock=clock))
    seat = stakes.seated(context.seat, state.seats)
    [player] = (player for player in state.players if player.seat == seat)
    if isinstance(action, Leave):
        return _leave(state, player)
    if state.is_spinning:
        raise Refused("bets_closed", gettext_noop("Bets are closed for this spin."))
    if player.done:
        raise Refused("already_done", gettext_noop("You have said that you are done."))
    if isinstance(action, AtAPot):
        player, action = replace(player, may_gain=action.may_gain), action.bet
    match action:
        case Bet(amount, on):
            return _place(state, player, (Stake(_spot(state, on), amount),))
        case Repeat():
            if not player.previous:
                raise Refused("nothing_to_repeat", gettext_noop("You have no bets to repeat."))
            return _place(state, player, player.previous)
        case Undo():
            return _take_back(state, player, keep=len(player.placed) - 1)
        case Clear():
            return _take_back(state, player, keep=0)
    return Step(_with_player(state, replace(player, done=True)))


def _spot(state: State, on: str | int) -> Spot:
    spot = str(on)
    if state.variant == "pot" and spot not in wheel.COLOURS:
        raise Refused("no_such_bet", gettext_noop("A pot table takes only red, black and green."))
    if state.variant == "odds" and spot not in wheel.ODDS_SPOTS:
        message = gettext_noop(
            "Bet on red or black, even or odd, low or high, a dozen, a column or one number."
        )
        raise Refused("no_such_bet", message)
    return spot


def _place(state: State, player: Player, placing: tuple[Stake, ...]) -> Step[State]:
    amount = sum(stake.amount for stake in placing)
    stakes.check_amount(amount, staked=player.staked)
    if len(player.placed) >= MOST_BETS:
        message = gettext_noop("You may place at most %(most)s bets in a round.")
        raise Refused("too_many_bets", message, most=MOST_BETS)
    after = replace(player, placed=(*player.placed, placing))
    return Step(_with_player(state, after), stakes.stake(player.seat, amount))


def _take_back(state: State, player: Player, keep: int) -> Step[State]:
    if not player.placed:
        raise Refused("nothing_to_undo", gettext_noop("You have no bets to take back."))
    after = replace(player, placed=player.placed[:keep])
    return Step(
        _with_player(state, after), stakes.refund(player.seat, player.staked - after.staked)
    )


def _leave(state: State, player: Player) -> Step[State]:
    if state.is_spinning and player.placed:
        return Step(_with_player(state, replace(player, gone=True)))
    state = replace(state, players=tuple(other for other in state.players if other != player))
    if state.variant == "pot":
        return Step(replace(state, carried=state.carried + player.staked))
    return Step(state, stakes.to_house(player.staked))


def _with_player(state: State, player: Player) -> State:
    players = tuple(player if each.seat == player.seat else each for each in state.players)
    return replace(state, players=players)


def _spin(state: State, context: Context) -> State:
    return replace(
        state, pocket=wheel.spin(state.seed), clock=context.now + state.constants.spin_ms
    )


def _settle(state: State, pocket: Pocket, context: Context) -> Step[State]:
    results = payout.results(state, pocket)
    if state.variant == "pot":
        undivided = sum(result.staked - result.returned for result in results)
        state, payments = replace(state, carried=state.carried + undivided), stakes.payouts(results)
    else:
        payments = stakes.settle_with_house(results)
    state = replace(
        state,
        history=(pocket, *state.history)[:NUMBERS_SHOWN],
        last=Finished(state.round, state.seed, pocket, results),
    )
    return Step(_new_round(state, context), payments)


def _new_round(state: State, context: Context) -> State:
    players = tuple(
        Player(player.seat, previous=_as_placing(player) or player.previous)
        for player in state.players
        if not player.gone
    )
    return replace(
        state,
        round=state.round + 1,
        seed=round_seed(context.seed, state.round + 1),
        players=players,
        clock=context.now + state.constants.betting_ms if players else None,
        pocket=None,
    )


def _as_placing(player: Player) -> tuple[Stake, ...]:
    return tuple(Stake(spot, amount) for spot, amount in player.stakes.items())


def legal(state: State, seat: Seat | None) -> list[Action]:
    """One number stands for all 37."""
    player = state.player_at(seat)
    if player is None or player.done or state.is_spinning:
        return []
    room = stakes.LARGEST_STAKE - player.staked if len(player.placed) < MOST_BETS else 0
    spots = wheel.COLOURS if state.variant == "pot" else (*wheel.OUTSIDE, "0")
    bets: list[Action] = [Bet(min(EXAMPLE_BET, room), spot) for spot in spots if room]
    if 0 < cost(state, Repeat(), player.seat) <= room:
        bets.append(Repeat())
    return [Done(), *bets, Undo(), Clear()] if player.placed else [*bets, Done()]


def cost(state: State, action: Action, seat: Seat | None) -> int:
    if isinstance(action, Repeat) and (player := state.player_at(seat)):
        return sum(stake.amount for stake in player.previous)
    return action.amount if isinstance(action, Bet) else 0


def turn(state: State, action: Action) -> str:
    return str(state.round)


def deadline(state: State) -> Deadline | None:
    return Deadline(state.clock, TimeUp()) if state.clock else None


def waiting_on(state: State) -> tuple[Seat, ...]:
    """Whoever has bet need do no more, so the clock never unseats a player who has a stake."""
    idle = (player.seat for player in state.players if not player.placed and not player.done)
    return () if state.is_spinning else tuple(idle)


def held(state: State) -> dict[Seat, int]:
    owners = {player.seat: player.staked for player in state.players} | {HOUSE: state.carried}
    return {owner: amount for owner, amount in owners.items() if amount}


def is_over(state: State) -> bool:
    return False
