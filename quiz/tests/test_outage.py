"""The server goes away in the middle of a quiz."""

import time

import pytest
from playwright.sync_api import expect

from quiz.rules.state import Options, Phase
from quiz.tests.classroom import Classroom
from quiz.tests.hall import ANA, BEA, EVA, refused
from quiz.tests.pages import heading
from tables import audit, engine, pulse
from tables.models import Pulse
from testing.browser import press

MINUTE = 60_000


@pytest.fixture
def away(monkeypatch):
    """`away(room, ms)`: the test's own process stands for a server, gone for that long."""

    def be_away(room, ms):
        with monkeypatch.context() as serving:
            serving.setattr(pulse, "_last", pulse.Reading(0, 0))
            Pulse.objects.update_or_create(pk=1, defaults={"at": room.now})
            room.now += ms
            engine.run(room.quiz.table_id, [engine.Wake()])

    return be_away


@pytest.mark.parametrize("ms", [MINUTE, 11 * MINUTE])
def test_a_spin_waits_with_its_term_unseen(room, away, ms):
    room.begin().do("spin")
    room.now += 1000

    away(room, ms)

    play = room.state.play
    assert (room.state.paused, play.phase, play.left) == (True, Phase.SPINNING, 3500)
    assert room.term not in str([room.frame(screen="projector"), room.frame(EVA)])
    assert not room.quiz.turns.exists()
    room.do("resume").wait()
    assert room.state.play.until == room.now + MINUTE
    assert audit.run().problems == []


def test_the_minute_waits_and_takes_the_clues_typed_meanwhile(room, away):
    room.begin().write()
    typed = {**room.offer("add_clue", ANA), "word": "kettle"}
    room.now += 20_000

    away(room, MINUTE)
    room.send(typed, ANA)

    assert (room.state.paused, room.state.play.left) == (True, 40_000)
    assert "kettle" in room.state.play.turn.standing
    assert room.do("resume").state.play.until == room.now + 40_000
    assert audit.run().problems == []


def test_the_teachers_own_pause_still_stops_the_writing(room, away):
    room.begin().write()
    typed = {**room.offer("add_clue", ANA), "word": "kettle"}
    away(room, MINUTE)
    room.do("resume").do("pause")

    away(room, MINUTE)

    with refused("paused"):
        room.send(typed, BEA)


def test_hands_are_called_again_once_the_phones_are_back(room, away):
    room.begin().write().do("finish_card").do("read")
    early = room.offer("raise_hand", EVA)

    away(room, MINUTE)

    assert room.state.paused
    room.do("resume")
    with refused("hands_down"):
        room.send(early, EVA)
    assert room.answer(EVA, "right").state.play.turn.guesser == EVA


def test_a_short_absence_only_adds_its_time(room, away):
    until = room.begin().write().state.play.until

    away(room, 4000)

    assert (room.state.paused, room.state.play.until) == (False, until + 4000)


def test_with_no_clock_running_nothing_changes(room, away):
    before = room.begin().frame()

    away(room, MINUTE)

    assert room.frame() == before


@pytest.mark.parametrize(("written", "left"), [(20_000, 40_000), (70_000, None)])
def test_without_phones_only_an_unfinished_minute_waits(
    make_user, monkeypatch, away, written, left
):
    room = Classroom(make_user, monkeypatch).start(options=Options(phones=False))
    room.do("tick_everyone").do("draw").do("begin").do("spin").wait()
    room.now += written

    away(room, MINUTE)

    assert (room.state.paused, room.state.play.left) == (left is not None, left)


def test_a_class_carries_on_after_kill_9(site, make_user, monkeypatch, open_page):
    room = Classroom(make_user, monkeypatch).start().begin()
    url = room.quiz.get_absolute_url()
    console, phone = open_page(room.teacher, "laptop"), open_page(room.students[ANA])
    for page in (console, phone):
        page.goto(url)
    press(console, "Spin")
    field = phone.get_by_label("A clue word")
    expect(field).to_be_visible()

    site.kill()
    left = room.state.play.until - time.time() * 1000
    for word in ("kettle", "violin"):
        field.fill(word)
        field.press("Enter")
    expect(phone.get_by_text("kettle, violin…")).to_be_visible()
    field.fill("harb")
    time.sleep(5)
    site.start()

    heading(phone, "Paused")
    expect(console.get_by_text("The server was away")).to_be_visible()
    for word in ("kettle", "violin"):
        expect(phone.get_by_role("list", name="Clue words")).to_contain_text(word)
    expect(field).to_have_value("harb")
    assert room.state.play.left == pytest.approx(left, abs=pulse.LONGEST_SILENCE_MS)
    press(console, "Resume")
    heading(phone, "Choose up to 8 clues")
    assert not room.quiz.turns.exists()
    assert audit.run().problems == []
