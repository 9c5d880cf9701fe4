"""The gradebook's table, as its page draws it."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.utils.formats import localize
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from classroom.activities.models import Column
from classroom.gradebook.book import Row
from classroom.gradebook.models import Standing


class Drawn(NamedTuple):
    row: Row
    cells: SafeString


def drawn(rows: Sequence[Row], columns: Sequence[Column]) -> list[Drawn]:
    """Not by a template, which takes seconds over so many cells. Most of them are alike."""

    @cache
    def td(standing: Standing, value: Decimal | None, by_hand: bool, dropped: bool) -> str:
        if value is not None:
            text = localize(value)
        else:
            text = "–" if standing == Standing.NOTHING else str(standing.label)
        content = format_html("<s>{}</s>", text) if dropped else text
        if by_hand:
            content = format_html('{}<abbr title="{}">*</abbr>', content, _("set by hand"))
        return format_html('<td class="{}">{}</td>', standing.value, content)

    def cells(row: Row) -> SafeString:
        dropped = {column for share in row.shares for column in share.dropped}
        parts = []
        for column in columns:
            cell = row.cell(column)
            by_hand = not column.by_hand and bool(cell.reason)
            parts.append(td(cell.standing, cell.value, by_hand, column.pk in dropped))
        return mark_safe("".join(parts))

    return [Drawn(row, cells(row)) for row in rows]
