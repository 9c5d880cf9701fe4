"""A student's phone in Firefox and in WebKit: the quiz, a poll and a table."""

import pytest

from polls.tests.room import Room
from quiz.tests.classroom import Classroom
from quiz.tests.hall import EVA
from tables import services as tables
from tables import snapshots
from testing import other_browsers

pytestmark = pytest.mark.browser

AN_HOUR = 3_600_000


@pytest.fixture(params=["firefox", "webkit"])
def phone(request, site):
    with getattr(other_browsers, request.param)(site.url) as opened:
        yield opened


def test_the_quiz(phone, make_user, monkeypatch):
    room = Classroom(make_user, monkeypatch).start()
    room.begin().write().do("finish_card")
    phone.sign_in(room.students[EVA])
    phone.open(room.quiz.get_absolute_url())
    phone.shows("Wait for the words")

    room.do("read")
    phone.press(".hand", "Raise your hand")
    phone.shows("You have the word")
    phone.assert_sound()
    term = room.term
    room.do("right")

    phone.shows(term)


def test_a_poll(phone, make_user):
    room = Room(make_user).start("choice")
    phone.sign_in(room.users["Ana"])
    phone.open(room.poll.get_absolute_url())

    room.do("ask")
    phone.press("fieldset :is(label, button)", "Lima")
    phone.shows("Saved")
    phone.assert_sound()
    room.do("reveal")

    phone.shows("Pizarro founded it")


def test_a_table(phone, make_user):
    ana = make_user("ana")
    table = tables.open_table(game="take6", host=ana, options={"single_round": True})
    phone.sign_in(ana)
    phone.open(f"/tables/{table.pk}/")
    phone.press("button", "Gentle")
    phone.press("button", "Start the game")
    phone.shows("Pick a card")
    phone.assert_sound()

    while snapshots.load(table.pk).in_play:
        phone.press(
            ".t6:not([data-scene=rest]) .t6-prompt > button, button.t6-row,"
            ".t6-prompt.awaited ~ .t6-hand > [data-move], .t6-ending"
        )

    assert not snapshots.load(table.pk).seats[0].covered
    phone.shows("The last move has been played")
    phone.assert_sound()
