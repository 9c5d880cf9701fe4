"""What a phone would show of a question that is still being written."""

from typing import NamedTuple

from msgspec.structs import replace

from classroom.bank.content import Content, Key, Kind, Shown, checked, limits, revealed, shown
from classroom.bank.content.shuffling import choices_refer
from refusals import Malformed
from refusals.wording import explain


class Preview(NamedTuple):
    shown: Shown
    key: Key | None = None
    problem: str = ""
    refers_to_others: bool = False


def preview(content: Content) -> Preview:
    """Choices stay as they were typed, or they would jump about at each key."""
    try:
        whole = replace(checked(content), shuffle=False)
    except Malformed as refusal:
        return Preview(shown(_so_far(content), ""), problem=explain(refusal))
    return Preview(shown(whole, ""), revealed(whole, ""), refers_to_others=choices_refer(whole))


def _so_far(content: Content) -> Content:
    has_choices = not content.kind.is_typed and content.kind is not Kind.MATCHING
    choices = (each for each in content.choices if 0 < len(each.text) <= limits.LONGEST_CHOICE)
    return Content(
        content.kind,
        content.text[: limits.LONGEST_TEXT],
        content.picture,
        choices=tuple(choices) if has_choices else (),
        shuffle=False,
    )
