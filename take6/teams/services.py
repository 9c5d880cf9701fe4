"""Each change holds the course, so that two students cannot take a team's last place."""

import secrets
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F

from accounts import personal_data, tokens
from accounts.courses import codes
from accounts.courses.models import Course, Place
from accounts.courses.queries import place_of
from accounts.courses.services import changes
from accounts.limits import Limit
from accounts.models import User
from accounts.moderation import log
from accounts.moderation.queries import require_may_chat, require_may_play
from documents.text import fold, one_line
from live import hub
from refusals import Forbidden, Malformed, Refused, gettext_noop
from take6.teams import queries
from take6.teams.models import LARGEST_TEAM, LONGEST_NAME, MOST_TEAMS, Member, Sizes, Team

NEW_TEAMS = Limit("new_teams", times=10, seconds=3600)


def news_of(course_id: int) -> str:
    return f"teams.{course_id}"


@transaction.atomic
def set_sizes(*, course: Course, teacher: User, smallest: int, largest: int) -> None:
    """A team that is already larger stays as it is."""
    if not 1 <= smallest <= largest <= LARGEST_TEAM:
        why = gettext_noop("Give two sizes from 1 to %(most)s, the smaller first.")
        raise Malformed("bad_sizes", why, most=LARGEST_TEAM)
    _hold(course)
    sizes = {"smallest": smallest, "largest": largest}
    Sizes.objects.update_or_create(course=course, defaults=sizes)
    log.record(actor=teacher, action="team.sizes", course=course)


@transaction.atomic
def found(*, course: Course, user: User, name: str) -> Team:
    place, _sizes = _free_place(course, user)
    if not 0 < len(name := one_line(name)) <= LONGEST_NAME:
        why = gettext_noop("Give the team a name, in at most %(most)s characters.")
        raise Malformed("bad_name", why, most=LONGEST_NAME)
    taken = list(course.teams.values_list("name", flat=True))
    if fold(name) in map(fold, taken):
        raise Refused("name_taken", gettext_noop("Another team has that name."))
    if len(taken) >= MOST_TEAMS:
        why = gettext_noop("A course has at most %(most)s teams.")
        raise Refused("too_many_teams", why, most=MOST_TEAMS)
    require_may_chat(user)  # Its name is shown to the class.
    NEW_TEAMS.spend(user.pk)
    team = course.teams.create(name=name, bot=_new_bot(name))
    team.members.create(place=place, user=user)
    return team


@transaction.atomic
def join(*, course: Course, user: User, code: str) -> Team:
    place, sizes = _free_place(course, user)
    team = course.teams.filter(code=codes.tidy(code)).first()
    if team is None:
        why = gettext_noop("No team has that code. Ask one of its members for it.")
        raise Refused("no_such_team", why)
    if queries.members().filter(team=team).count() >= sizes.largest:
        why = gettext_noop("That team is full: it has %(most)s.")
        raise Refused("team_full", why, most=sizes.largest)
    team.members.create(place=place, user=user)
    return team


@transaction.atomic
def remove(*, place: Place, teacher: User | None = None) -> None:
    """The team's code and tokens, which they knew, stop working. The last one out ends the team."""
    changes.hold(place.course)
    hub.nudge(news_of(place.course_id))
    if (team := Team.objects.filter(members__place=place).first()) is None:
        return
    Member.objects.filter(place=place).delete()
    if teacher:
        subject = f"place:{place.pk}"
        log.record(actor=teacher, action="team.remove", course=place.course, subject=subject)
    team.code = codes.new_course_code()
    team.save(update_fields=["code"])
    if team.bot:
        tokens.revoke_all(team.bot)
        User.objects.filter(pk=team.bot.pk).update(password=make_password(None))
    if not queries.members().filter(team=team).exists():
        disband(team)


def follow_roster(*, course: Course, **_signal: Any) -> None:
    """Whoever has lost their place loses their team."""
    everyone = Member.objects.filter(team__course=course).select_related("place__course")
    for member in everyone.exclude(place__removed=False, place__user=F("user"), user__isnull=False):
        remove(place=member.place)


def disband(team: Team) -> None:
    bot = team.bot
    team.delete()
    if bot:
        # Afterwards, since leaving its tables locks them, and a table comes before a course.
        transaction.on_commit(lambda: personal_data.delete_account(bot))


@transaction.atomic
def issue_token(*, course: Course, user: User) -> str:
    _hold(course)
    if (team := queries.team_of(user, course)) is None:
        raise Refused("no_team", gettext_noop("You are in no team."))
    require_may_play(user)
    if team.bot is None:  # Its account was deleted.
        team.bot = _new_bot(team.name)
        team.save(update_fields=["bot"])
    return tokens.issue(team.bot)[1]


def _new_bot(name: str) -> User:
    """It has no password, and no welcome grant."""
    return User.objects.create_user(f"team-{secrets.token_hex(5)}", display_name=name, is_bot=True)


def _hold(course: Course) -> None:
    changes.hold(course)
    changes.require_active(course)
    hub.nudge(news_of(course.pk))


def _free_place(course: Course, user: User) -> tuple[Place, Sizes]:
    _hold(course)
    if (place := place_of(user, course)) is None:
        raise Forbidden("not_a_student", gettext_noop("Only the course's students form teams."))
    if (sizes := queries.sizes_of(course)) is None:
        raise Refused("no_teams", gettext_noop("Your teacher has not set up teams."))
    if Member.objects.filter(place=place).exists():
        raise Refused("in_a_team", gettext_noop("You are in a team already. Leave it first."))
    return place, sizes
