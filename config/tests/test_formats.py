from datetime import UTC, date, datetime

import pytest
from django import forms
from django.template.defaultfilters import floatformat
from django.utils import translation
from django.utils.formats import date_format


def test_english_puts_the_day_first_and_counts_24_hours():
    with translation.override("en"):
        shown = date_format(datetime(2026, 4, 3, 14, 5, tzinfo=UTC), "SHORT_DATETIME_FORMAT")
        typed = forms.DateField().clean("03/04/2026")

    assert (shown, typed) == ("3 Apr 2026, 14:05", date(2026, 4, 3))


@pytest.mark.browser
@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_scripts_write_numbers_as_pages_do(open_page, language):
    page = open_page(locale=language)
    page.goto("/")

    written = page.evaluate(
        "import('/static/recreo/words.js').then(({number}) => [2750.5, 1234567.5].map(number))"
    )

    with translation.override(language):
        assert written == [floatformat(each, "1g") for each in (2750.5, 1234567.5)]
