"""One e-mail, a day before it is due, to whoever has asked for it and has not finished."""

from contextlib import suppress
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext
from django_tasks import task

from documents.text import one_line
from study.homework.models import Homework, Subscription
from study.homework.results import Line, Stage, results_of, students_of

NOTICE = timedelta(hours=24)


def plan(homework: Homework, due: datetime) -> None:
    if settings.SENDS_MAIL:
        remind.using(run_after=max(due - NOTICE, homework.opens or due)).enqueue(homework.pk)


@task()
def remind(homework_id: int) -> None:
    homework = Homework.objects.filter(pk=homework_id, course__archived=False).first()
    if homework is None:
        return
    subscriptions = Subscription.objects.filter(by_email=True, user__is_active=True)
    places = students_of(homework).filter(user__in=subscriptions.values("user"), removed=False)
    now = timezone.now()
    for line in results_of(homework, places.exclude(pk__in=homework.reminded)).lines:
        if line.stage != Stage.DONE and now < line.allowed.due <= now + NOTICE:
            _mail(homework, line, subscriptions.get(user=line.place.user_id or 0))
            homework.reminded.append(line.place.pk)
            homework.save(update_fields=["reminded"])


def _mail(homework: Homework, line: Line, subscription: Subscription) -> None:
    user = subscription.user
    if not (address := user.email or line.place.email):
        return
    with translation.override(user.language or settings.LANGUAGE_CODE):
        subject = one_line(gettext("Due soon: %(title)s") % {"title": homework.title})
        values = {"homework": homework, "due": line.allowed.due, "site": subscription.site_url}
        body = render_to_string("homework/reminder.txt", values)
    # One bad address must not keep the rest of the class from theirs.
    with suppress(SMTPRecipientsRefused, ValueError):
        EmailMessage(subject, body, to=[address]).send()
