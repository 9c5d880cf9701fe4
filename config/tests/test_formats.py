from datetime import UTC, date, datetime

from django import forms
from django.utils import translation
from django.utils.formats import date_format


def test_english_puts_the_day_first_and_counts_24_hours():
    with translation.override("en"):
        shown = date_format(datetime(2026, 4, 3, 14, 5, tzinfo=UTC), "SHORT_DATETIME_FORMAT")
        typed = forms.DateField().clean("03/04/2026")

    assert (shown, typed) == ("3 Apr 2026, 14:05", date(2026, 4, 3))
