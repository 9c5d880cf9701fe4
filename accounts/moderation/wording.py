"""The staff log's actions and subjects, in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

ACTIONS = {
    "accounts.accept": _("Accepted an invitation"),
    "accounts.close": _("Closed an account"),
    "accounts.delete": _("Deleted an account"),
    "accounts.drop_second_factor": _("Turned off two-factor sign-in"),
    "accounts.invite": _("Invited a member of staff"),
    "accounts.reopen": _("Reopened an account"),
    "accounts.reset_link": _("Made a link to reset a password"),
    "accounts.role": _("Changed a role"),
    "accounts.unlock": _("Unlocked sign-in"),
    "admin.add": _("Added a record"),
    "admin.change": _("Edited a record"),
    "admin.delete": _("Deleted a record"),
    "casino.close_hours": _("Closed the casino at some hours"),
    "casino.limits": _("Set the casino's limits"),
    "casino.reopen_hours": _("Reopened the casino at some hours"),
    "claim.approve": _("Let students into a course"),
    "claim.turn_down": _("Turned down requests to join"),
    "course.add_teacher": _("Added a teacher"),
    "course.award": _("Awarded credits"),
    "course.cancel_slips": _("Cancelled the slips"),
    "course.change": _("Changed a course's settings"),
    "course.create": _("Created a course"),
    "course.erase": _("Erased a course"),
    "course.issue_slips": _("Issued slips"),
    "course.remove_teacher": _("Removed a teacher"),
    "course.renew_code": _("Changed a course's code"),
    "credits.adjust": _("Adjusted credits"),
    "credits.reverse": _("Reversed a transfer"),
    "edition.create": _("Created an edition"),
    "edition.delete": _("Deleted an edition"),
    "marks.amend": _("Corrected a turn"),
    "marks.attendance": _("Corrected the attendance"),
    "marks.close": _("Closed a quiz"),
    "marks.enrol": _("Added students to a quiz"),
    "marks.group": _("Changed a student's group"),
    "marks.override": _("Changed a mark"),
    "marks.policy": _("Changed how marks are combined"),
    "marks.reopen": _("Reopened a quiz"),
    "moderation.ban": _("Banned a player"),
    "moderation.close_report": _("Closed a report"),
    "moderation.close_table": _("Closed a table"),
    "moderation.hide": _("Hid a message"),
    "moderation.mute": _("Muted a player"),
    "moderation.remove": _("Removed a player from a table"),
    "moderation.rename": _("Renamed a player"),
    "moderation.reopen_report": _("Reopened a report"),
    "moderation.suspend": _("Suspended a player"),
    "moderation.undo": _("Undid a sanction"),
    "moderation.warn": _("Warned a player"),
    "place.add": _("Added a student to a roster"),
    "place.change": _("Edited a student on a roster"),
    "place.issue_slip": _("Issued a slip"),
    "place.release": _("Freed a place on a roster"),
    "place.reset_password": _("Reset a student's password"),
    "place.unlock": _("Unlocked a student's sign-in"),
    "place.use_slip": _("Used a slip"),
    "quiz.delete": _("Deleted a quiz"),
    "roster.import": _("Imported a roster"),
    "term.add": _("Added a term"),
    "term.change": _("Edited a term"),
    "term.remove": _("Removed a term"),
    "terms.import": _("Imported terms"),
    "topic.close": _("Closed topics"),
    "topic.open": _("Opened topics"),
    "topic.remove": _("Removed a topic"),
    "topic.rename": _("Renamed a topic"),
}

# The ledger's accounts are named in the same way.
SUBJECTS = {
    "course": pgettext_lazy("staff log", "Course %(number)s"),
    "edition": pgettext_lazy("staff log", "Edition %(number)s"),
    "invitation": pgettext_lazy("staff log", "Invitation %(number)s"),
    "item": pgettext_lazy("staff log", "Shop item %(number)s"),
    "house": pgettext_lazy("staff log", "The house"),
    "mint": pgettext_lazy("staff log", "The site"),
    "shop": pgettext_lazy("staff log", "The shop"),
    "place": pgettext_lazy("staff log", "Student %(number)s"),
    "quiz": pgettext_lazy("staff log", "Quiz %(number)s"),
    "report": pgettext_lazy("staff log", "Report %(number)s"),
    "sitesettings": pgettext_lazy("staff log", "Site settings"),
    "table": pgettext_lazy("staff log", "Table %(number)s"),
    "term": pgettext_lazy("staff log", "Term %(number)s"),
    "topic": pgettext_lazy("staff log", "Topic %(number)s"),
    "transfer": pgettext_lazy("staff log", "Transfer %(number)s"),
    "user": pgettext_lazy("staff log", "Account %(number)s"),
}


def action_in_words(action: str) -> str:
    return str(ACTIONS.get(action, action))


def subject_in_words(subject: str) -> str:
    kind, _colon, number = subject.partition(":")
    return str(SUBJECTS[kind]) % {"number": number} if kind in SUBJECTS else subject
