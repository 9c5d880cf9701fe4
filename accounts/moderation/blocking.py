"""A player does not see the chat of those whom they block. The blocked are not told."""

from accounts.models import User
from accounts.moderation.models import Block
from refusals import Refused, gettext_noop

MOST_BLOCKED = 500


def block(*, blocker: User, player: User) -> None:
    if blocker == player:
        raise Refused("yourself", gettext_noop("You cannot do that to your own account."))
    if blocker.blocks.count() >= MOST_BLOCKED:
        message = gettext_noop("You can block at most %(most)s players.")
        raise Refused("too_many_blocks", message, most=MOST_BLOCKED)
    Block.objects.get_or_create(blocker=blocker, blocked=player)


def unblock(*, blocker: User, player_id: int) -> None:
    blocker.blocks.filter(blocked=player_id).delete()
