"""Table chat. It lives apart from the move log, so that it can be hidden and erased."""

from accounts import switches
from accounts.models import User
from accounts.moderation.queries import blocked_ids, require_may_chat
from live import hub
from live.rates import Rate
from refusals import Forbidden, Malformed, TooMany, gettext_noop
from tables.game import games
from tables.models import ChatMessage, Table
from tables.queries import courses_by_pass

LONGEST_MESSAGE = 300
MESSAGES_SHOWN = 50

_said = Rate(per_second=0.5, burst=10)


def is_on(table: Table, user: User) -> bool:
    has_chat = games[table.game].policies.has_chat
    return has_chat and "chat" not in switches.off_for(user, table.course)


def say(*, table: Table, author: User, text: str) -> ChatMessage:
    if not is_on(table, author):
        raise Forbidden("no_chat", gettext_noop("This table has no chat."))
    require_may_chat(author, table.pk)
    if courses_by_pass(author).exists():  # Several people hold its tokens, and one may be muted.
        raise Forbidden("no_chat", gettext_noop("A team's bot cannot chat."))
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_MESSAGE:
        why = gettext_noop("A message has from 1 to %(longest)s characters.")
        raise Malformed("bad_message", why, longest=LONGEST_MESSAGE)
    if not _said.allows(author.pk):
        raise TooMany("too_fast", gettext_noop("You are writing too fast. Wait a moment."))
    message = ChatMessage.objects.create(table=table, author=author, text=text)
    _nudge(table.pk)
    return message


def hide(message_id: int, hidden: bool = True) -> None:
    message = ChatMessage.objects.get(pk=message_id)
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    _nudge(message.table_id)


def latest(table: Table, reader: User) -> list[ChatMessage]:
    if not is_on(table, reader):
        return []
    shown = table.chat.filter(hidden=False).exclude(author__in=blocked_ids(reader.pk))
    return list(shown.select_related("author").order_by("-pk")[:MESSAGES_SHOWN])[::-1]


def redraw_name_of(author: User) -> None:
    lately = author.chat.order_by("-pk").values_list("table", flat=True)[: 10 * MESSAGES_SHOWN]
    for table_id in set(lately):
        _nudge(table_id)


def _nudge(table_id: int) -> None:
    hub.nudge(f"chat.{table_id}")
