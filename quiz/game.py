from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from quiz import preparing, queries, recording, rehearsal, rules, screens, surroundings
from quiz.archiving import STILL_ALLOWED
from quiz.marks.formula import todays_scale
from quiz.models import Quiz
from quiz.rules import actions as a
from quiz.rules import audiences, clock, hands, turns
from quiz.rules.audiences import Screen
from quiz.rules.state import Constants, Phase, Setup, State
from quiz.silent import recall, storing
from tables.game import Hall, register
from tables.models import Table
from tables.rules import Action, Context, Refused, Rules, Seat, Step, gettext_noop
from tables.snapshots import Snapshot, Viewer


@register
class ClassQuiz(Hall):
    key = "quiz"
    title = _("Class quiz")
    rules: ClassVar[Rules] = rules
    state_type = State
    options_type = Setup
    actions = a.SENT
    inner_actions = a.INNER
    crowd_actions = (a.RaiseHand, a.Guess, a.Recall)
    max_seats = a.MOST_STUDENTS

    def url(self, table: Table) -> str:
        quiz = Quiz.objects.filter(table=table).first()
        return quiz.get_absolute_url() if quiz else "/"

    def constants(self) -> Constants:
        return Constants(
            scale=todays_scale(),
            spin_ms=turns.SPIN_TIME,
            writing_ms=turns.WRITING_TIME,
            least_back_ms=clock.LEAST_TIME_BACK,
            hasty_ms=hands.HASTY,
            window_ms=hands.WINDOW,
            too_close_ms=hands.TOO_CLOSE,
            silent_guesses=True,
        )

    def surroundings(self, table: Table) -> surroundings.Surroundings:
        return surroundings.read(table)

    def may_see(self, table: Table, user: User) -> bool:
        course = table.course
        return course is not None and queries.quizzes_for(user, course).filter(table=table).exists()

    def is_host(self, snapshot: Snapshot, user_id: int) -> bool:
        return user_id in snapshot.surroundings.teachers

    def seat_of(self, snapshot: Snapshot, user_id: int) -> Seat | None:
        return snapshot.surroundings.seats.get(user_id)

    def audience(self, snapshot: Snapshot, viewer: Viewer, seat: Seat | None) -> Hashable:
        if viewer.user_id not in snapshot.surroundings.teachers or viewer.screen == "phone":
            person = snapshot.surroundings.people.get(seat)
            needs_group = person is not None and person.group is None
            shown = snapshot.surroundings.verdicts_shown(snapshot.state.play)
            verdict = shown.by_seat.get(seat, "") if shown else ""
            return audiences.student(snapshot.state, seat, needs_group=needs_group, verdict=verdict)
        return Screen.PROJECTOR if viewer.screen == "projector" else Screen.CONSOLE

    def view(self, snapshot: Snapshot, audience: Any) -> Any:
        around = snapshot.surroundings
        return screens.view(snapshot.state, around, audience) if around.quiz else {}

    def legal(self, snapshot: Snapshot, audience: Any) -> Sequence[Action]:
        state, around = snapshot.state, snapshot.surroundings
        offers = list(rules.legal(state, audience))
        if around.archived:
            return [offer for offer in offers if isinstance(offer, STILL_ALLOWED)]
        if not isinstance(audience, Screen):
            return [
                offer
                for offer in offers
                if not isinstance(offer, a.Recall) or recall.term_for(state, around)
            ]
        if state.play.phase is Phase.CHOSEN:
            known = around.youngest([s for two in state.play.representatives for s in two])
            offers = [
                offer
                for offer in offers
                if not isinstance(offer, a.Begin) or known in (None, offer.youngest)
            ]
        return [*offers, a.Simulate()] if rehearsal.pace(state, around) else offers

    def prepare(self, snapshot: Snapshot, user: User, action: Action) -> Action:
        if snapshot.surroundings.archived and not isinstance(action, STILL_ALLOWED):
            raise Refused("course_archived", gettext_noop("This course is archived."))
        return preparing.prepare(snapshot, user.pk, action)

    def race(self, snapshot: Snapshot, action: Action) -> Hashable:
        """Only hands race. A phone that can only type must not start their clock again."""
        call = snapshot.state.play.call
        if isinstance(action, a.RaiseHand):
            return action.call
        return call.key if call and isinstance(action, a.Guess) else None

    def redact(self, action: Action, context: Context) -> tuple[Action, Context]:
        return a.Guess("") if isinstance(action, a.Guess) else action, context

    def flush(self, snapshot: Snapshot) -> None:
        storing.write(snapshot.surroundings)

    def record(self, snapshot: Snapshot, action: Action, context: Context, step: Step[Any]) -> None:
        recording.record(snapshot, action, context, step.state)

    def wind_up(self, state: State) -> Action | None:
        return None if state.sealed else a.WindUp()
