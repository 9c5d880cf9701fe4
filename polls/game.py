from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.courses.reach import reach_of
from accounts.models import User
from classroom.bank.content import any_reply
from polls import preparing, recording, rehearsal, rules, screens, storing, surroundings
from polls.models import Poll
from polls.rules import actions as a
from polls.rules import audiences, clock
from polls.rules.audiences import Screen
from polls.rules.state import NOBODY, Constants, Phase, Setup, State
from tables.game import Hall, register
from tables.models import Table
from tables.rules import Action, Context, Rules, Seat, Step
from tables.snapshots import Snapshot, Viewer


@register
class LivePoll(Hall):
    key = "poll"
    title = _("Poll")
    rules: ClassVar[Rules] = rules
    state_type = State
    options_type = Setup
    actions = a.SENT
    inner_actions = a.INNER
    crowd_actions = (a.Answer,)
    max_seats = a.MOST_SEATS

    def url(self, table: Table) -> str:
        poll = Poll.objects.filter(table=table).first()
        return poll.get_absolute_url() if poll else "/"

    def constants(self) -> Constants:
        return Constants(least_back_ms=clock.LEAST_TIME_BACK, more_ms=clock.MORE_TIME)

    def surroundings(self, table: Table) -> surroundings.Surroundings:
        return surroundings.read(table)

    def may_see(self, table: Table, user: User) -> bool:
        """A student whom it is not for is told so, and sees nothing of it."""
        poll = Poll.objects.filter(table=table).first()
        return poll is not None and (not poll.rehearsal or reach_of(user, poll.course).is_staff)

    def is_host(self, snapshot: Snapshot, user_id: int) -> bool:
        return user_id in snapshot.surroundings.staff

    def seat_of(self, snapshot: Snapshot, user_id: int) -> Seat | None:
        return snapshot.surroundings.seats.get(user_id)

    def audience(self, snapshot: Snapshot, viewer: Viewer, seat: Seat | None) -> Hashable:
        if viewer.user_id not in snapshot.surroundings.staff or viewer.screen == "phone":
            return audiences.student(snapshot.state, seat)
        return Screen.PROJECTOR if viewer.screen == "projector" else Screen.CONSOLE

    def view(self, snapshot: Snapshot, audience: Any) -> Any:
        around = snapshot.surroundings
        return screens.stage_of(snapshot.state, around).view(audience) if around.poll else {}

    def legal(self, snapshot: Snapshot, audience: Any) -> Sequence[Action]:
        state, around = snapshot.state, snapshot.surroundings
        offers = list(rules.legal(state, audience))
        if around.poll is None or around.poll.course.archived:
            return [offer for offer in offers if isinstance(offer, preparing.ALLOWED_IF_ARCHIVED)]
        if offers == [a.Answer()]:
            example = any_reply(around.questions[state.current.question].content)
            return [a.Answer(example.text, example.picks)]
        if not isinstance(audience, Screen):
            return offers
        if a.AskAgain() in offers and not preparing.may_ask_again(state, around):
            offers.remove(a.AskAgain())
        if a.LetThrough() in offers and not screens.stage_of(state, around).waiting():
            offers.remove(a.LetThrough())
        if not state.present and any(person.enrolled for person in around.people.values()):
            offers.sort(key=lambda offer: not isinstance(offer, a.TickEveryone))
        return [*offers, a.Simulate()] if rehearsal.pace(state, around) else offers

    def race(self, snapshot: Snapshot, action: Action) -> Hashable:
        return snapshot.state.play.call if isinstance(action, a.Answer) else action

    def prepare(self, snapshot: Snapshot, user: User, action: Action) -> Action:
        return preparing.prepare(snapshot, user.pk, action)

    def redact(self, action: Action, context: Context) -> tuple[Action, Context]:
        if not isinstance(action, a.Cast):
            return action, context
        # When a phone was shown the question, and its delay, are its own too.
        return a.Cast(action.first), replace(context, seat=NOBODY, sent=context.now, shown=0)

    def record(self, snapshot: Snapshot, action: Action, context: Context, step: Step[Any]) -> None:
        recording.record(snapshot, action, context, step.state)

    def flush(self, snapshot: Snapshot) -> None:
        storing.write()

    def wind_up(self, state: State) -> Action | None:
        return None if state.play.phase is Phase.OVER else a.WindUp()
