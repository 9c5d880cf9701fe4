"""Makes a draft into a question of the bank, with its picture."""

import base64
import hashlib
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import unquote

from django.utils.translation import gettext as _
from msgspec.structs import replace

from classroom.bank import scaling
from classroom.bank.content import Choice, Content, Figure, Kind, Pair, checked, limits
from classroom.bank.files import texts
from classroom.bank.files.drafts import FULL_MARKS, Draft, Unusable
from classroom.bank.files.markdown import TooIntricate, markdown_of
from classroom.bank.files.texts import Picture
from classroom.bank.scaling import Scaled
from documents.errors import excerpt
from documents.text import one_line
from refusals import Malformed
from refusals.wording import explain

MOST_PICTURES = 500
MOST_ANSWERS = 2 * limits.MOST_TYPED


class Entry(NamedTuple):
    content: Content
    topic: str
    line: int | None
    # Of the picture as the file has it. One that was exported here is known by it.
    digest: str
    # Why it needs a picture that it has not got, if it does.
    lack: str
    warnings: list[str]


class Album:
    """A file's pictures, each scaled once."""

    def __init__(self) -> None:
        self.by_digest: dict[str, Scaled] = {}

    def add(self, picture: Picture, draft: Draft) -> str:
        """Gives its digest. Raises Unusable. Nothing is looked for outside the file."""
        name, encoded = _content(picture.source, draft)
        shown = {"name": excerpt(name)}
        if not encoded:
            raise Unusable(_("its picture, “%(name)s”, is not in the file.") % shown)
        try:
            data = base64.b64decode(encoded)
            digest = hashlib.sha256(data).hexdigest()[:32]
            if digest not in self.by_digest:
                if len(self.by_digest) == MOST_PICTURES:
                    cause = _("the file has more than %(limit)s pictures. Split it.")
                    raise Unusable(cause % {"limit": MOST_PICTURES})
                self.by_digest[digest] = scaling.scaled(data)
        except (ValueError, Malformed) as fault:
            cause = _("its picture, “%(name)s”, cannot be read.") % shown
            why = explain(fault) if isinstance(fault, Malformed) else ""
            raise Unusable(f"{cause} {why}".strip()) from None
        return digest


def entry_of(draft: Draft, album: Album) -> Entry:
    """Raises Unusable."""
    if flaw := draft.flaw or _flaw(draft):
        raise Unusable(flaw)
    warnings = list(draft.warnings)
    try:
        content = checked(_content_of(draft, warnings))
    except TooIntricate:
        raise Unusable(_("its HTML is too long or too deeply nested.")) from None
    except Malformed as refusal:
        raise Unusable(explain(refusal)) from None
    try:
        content = checked(replace(content, explanation=_explanation(draft)))
    except (TooIntricate, Malformed):
        warnings.append(_("its feedback is too long, and is left out."))
    pictures = [*texts.pictures_in(draft.text), *draft.pictures]
    pictures = pictures or ([Picture(draft.link)] if draft.link else [])
    digest = lack = ""
    if pictures:
        try:
            digest = album.add(pictures[0], draft)
        except Unusable as fault:
            lack = str(fault)
        else:
            kept = album.by_digest[digest]
            description = one_line(pictures[0].description)[: limits.LONGEST_CHOICE]
            figure = Figure(kept.key, description, kept.width, kept.height)
            content = replace(content, picture=figure)
            if len({picture.source for picture in pictures}) > 1:
                lack = _("it has several pictures, and only the first is kept.")
    return Entry(content, one_line(draft.topic), draft.line, digest, lack, warnings)


def _content(source: str, draft: Draft) -> tuple[str, str]:
    """A picture's name, and its base64 if the file has it."""
    if source.startswith("data:"):
        kind, _comma, encoded = source.partition(",")
        return kind, unquote(encoded)
    name = unquote(source.removeprefix("@@PLUGINFILE@@/").partition("?")[0])
    return name, draft.files.get(name) or draft.files.get(source, "")


def _flaw(draft: Draft) -> str:
    answers = [*draft.choices, *(side for pair in draft.pairs for side in pair)]
    if len(answers) > MOST_ANSWERS:
        return _("it has more than %(limit)s answers.") % {"limit": MOST_ANSWERS}
    if any(map(texts.shows_media, answers)):
        return _("its answers have pictures, and only its text can have one.")
    if isinstance(draft.text, texts.Marked) and draft.text.has_other_media:
        return _("it needs a sound, a video, a drawing or a file, and can only have a picture.")
    if not draft.text.strip() and not texts.pictures_in(draft.text):
        return _("it has answers but no question.")
    if draft.kind in (Kind.CHOICE, Kind.SEVERAL, Kind.TEXT) and not any(
        map(str.strip, draft.right)
    ):
        return _("it has no right answer.")
    return ""


def _content_of(draft: Draft, warnings: list[str]) -> Content:
    # A question may be nothing but a picture.
    text = markdown_of(draft.text) or "?"
    content = Content(draft.kind, text, shuffle=draft.shuffle, scale=draft.scale, wall=draft.wall)
    if draft.kind is Kind.TEXT:
        wrong = tuple(choice for choice in draft.choices if choice not in draft.right)
        return replace(content, accepted=tuple(draft.right), wrong=wrong)
    right = set(map(markdown_of, draft.right))
    shares = {markdown_of(each): Decimal(str(share)) / FULL_MARKS for each, share in draft.shares}
    choices = list(filter(None, map(markdown_of, draft.choices)))
    if draft.kind is not Kind.ORDERING and len(set(choices)) < len(choices):
        twice = next(choice for choice in choices if choices.count(choice) > 1)
        warnings.append(_("“%(text)s” is among its answers twice.") % {"text": excerpt(twice)})
        choices = list(dict.fromkeys(choices))
    return replace(
        content,
        choices=tuple(Choice(each, each in right, shares.get(each)) for each in choices),
        pairs=tuple(Pair(*map(markdown_of, pair)) for pair in draft.pairs),
        number=draft.number,
        tolerance=draft.tolerance,
    )


def _explanation(draft: Draft) -> str:
    """The general feedback, and then each answer's, which all see."""
    general = markdown_of(draft.explanation)
    said = [(answer, markdown_of(words)) for answer, words in draft.feedback if words.strip()]
    paragraphs = [general]
    if len({words for _answer, words in said}) == 1 and any(
        each in draft.right for each, _w in said
    ):
        paragraphs.append(said[0][1])
    else:
        for answer, words in said:
            label = markdown_of(one_line(answer)) if answer.strip("* ") else ""
            separator = "\n" if "\n" in words else " "
            paragraphs.append(f"{label}:{separator}{words}" if label else words)
    whole = "\n\n".join(dict.fromkeys(filter(None, paragraphs)))
    return general if general and len(whole) > limits.LONGEST_TEXT else whole
