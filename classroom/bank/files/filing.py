"""Moodle's categories as topics, and the tags that carry what Moodle has no place for."""

import re
from collections.abc import Collection

from classroom.bank.content import Content, Kind, Scale
from classroom.bank.files.drafts import Draft
from classroom.terms.term_file.reader import MAX_TOPIC
from documents.text import one_line

OPINION, SCALE, CLOUD, IN_ORDER = (
    f"recreo-{name}" for name in ("opinion", "scale", "word-cloud", "in-order")
)
# The levels that Moodle makes by itself, as its languages name them.
_SCAFFOLDING = re.compile(
    r"\$\w+\$|top|(?:default for|por defecto en|d[eé]faut pour|per defecte (?:a|en|per)) .*",
    re.IGNORECASE,
)
_POINT = re.compile(r"(-?[0-9]{1,2})(?: – (.*))?")


def topic_of(category: str) -> str:
    """`$course$/top/Cells/Easy` is `Cells / Easy`. Two slashes are one within a name."""
    path = one_line(category[-5 * MAX_TOPIC :])
    levels = [level.strip().replace("//", "/") for level in re.findall("(?://|[^/])+", path)]
    while levels and _SCAFFOLDING.fullmatch(levels[0]):
        del levels[0]
    return " / ".join(filter(None, levels))[-MAX_TOPIC:].strip()


def category_of(topic: str) -> str:
    return f"$course$/top/{topic.replace('/', '//')}"


def tags_of(content: Content) -> list[str]:
    marks = {
        OPINION: content.kind is Kind.OPINION,
        SCALE: content.scale is not None,
        CLOUD: content.kind is Kind.OPEN and not content.wall,
        IN_ORDER: not content.shuffle,
    }
    return [tag for tag, applies in marks.items() if applies]


def points_of(scale: Scale) -> list[str]:
    labels = {scale.low: scale.low_label, scale.high: scale.high_label}
    return [
        f"{point} – {labels[point]}" if labels.get(point) else str(point)
        for point in range(scale.low, scale.high + 1)
    ]


def tagged(draft: Draft, tags: Collection[str]) -> Draft:
    if OPINION in tags and draft.kind in (Kind.CHOICE, Kind.SEVERAL):
        draft = draft._replace(kind=Kind.OPINION, right=())
        points = [_POINT.fullmatch(choice) for choice in draft.choices]
        if SCALE in tags and points and (low := points[0]) and (high := points[-1]):
            scale = Scale(int(low[1]), int(high[1]), low[2] or "", high[2] or "")
            draft = draft._replace(scale=scale)
    return draft._replace(wall=CLOUD not in tags, shuffle=draft.shuffle and IN_ORDER not in tags)
