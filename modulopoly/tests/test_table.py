import json
import secrets
import time
from random import Random
from urllib.request import Request, urlopen

import pytest
from knox.models import AuthToken
from msgspec.structs import replace

from accounts.ledger.queries import balance
from classroom.terms.queries import terms_of
from modulopoly import attempts, deals, services
from modulopoly.edition import Amounts, Question
from modulopoly.models import Attempt
from modulopoly.rules import actions
from modulopoly.tests.positions import play, position
from refusals import Malformed, Refused
from tables import audit, history, queries
from tables.game import games
from tables.models import Table
from tables.services import open_table


@pytest.mark.parametrize("picking", ["first", "random"])
def test_a_program_that_only_picks_from_legal_finishes_a_game_through_rest(
    site, make_user, picking
):
    token = AuthToken.objects.create(make_user("program"))[1]

    def call(path, body=None):
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        with urlopen(Request(f"{site.url}/api/v1/tables/{path}", data, headers)) as reply:
            return json.load(reply)

    table, dice = call("", {"game": "modulopoly"}), Random(1)
    while table["status"] != "finished":
        if legal := table["legal"]:
            action = legal[0] if picking == "first" else dice.choice(legal)
            table = call(f"{table['id']}/actions/", {**action, "id": secrets.token_hex(8)})
        else:
            time.sleep(0.03)
            table = call(f"{table['id']}/")

    assert (table["view"]["phase"], table["closed"]) == ("over", False)
    assert [seat["won"] for seat in table["seats"]].count(True) == 1
    assert not audit.run().problems


@pytest.mark.parametrize(("thinking_ms", "pause_ms"), [(50, 0), (2000, 3000)])
def test_bots_wait_for_people_and_not_for_programs(thinking_ms, pause_ms):
    state = position(bots=(1, 2), quick_moves=1)
    state = play(state, actions.Roll(), 6, now=5000)
    for action in (actions.AskChoices(), actions.Choose(0)):
        state = play(state, action, now=state.since + thinking_ms)

    assert games["modulopoly"].bot_pause(state) == pause_ms


def test_a_typed_answer_is_matched_by_the_server_and_nobody_can_send_the_verdict(sit, ana, bea):
    game = sit(ana, bea)
    card = game.until_asked(0)
    for forged in (
        {"type": "recall", "percent": 100},
        {"type": "checked_answer", "text": "x", "matches": True},
    ):
        with pytest.raises(Malformed):
            game.act(ana, **forged)

    game.act(ana, type="answer", text=card.answer.upper())

    assert game.seen_by(bea)["view"]["verdict"]["earned"] == 500
    assert balance(ana) == 0  # the standard edition pays no credits


def test_on_a_shared_screen_the_answer_shows_only_when_the_reader_takes_over(sit, ana, edition):
    game = sit(ana, guests=["Guest"], edition=edition.pk)
    card = game.until_asked(0)
    assert card.answer not in json.dumps(game.seen_by(ana))

    game.act(ana, type="answer", text="No idea")

    screen = game.seen_by(ana)
    assert (screen["seat"], screen["view"]["question"]["answer"]) == (1, card.answer)


def test_each_question_of_the_course_pays_a_student_once(sit, ana, bea, edition):
    game, seen = sit(ana, bea, edition=edition.pk), set()
    for _ in range(7):
        card = game.until_asked(0)
        seen.add(card.answer)
        game.act(ana, type="answer", text=card.answer)

    assert (balance(ana), balance(bea)) == (10 * len(seen), 0)


@pytest.mark.slow
def test_answers_pay_within_a_daily_cap_and_a_choice_pays_half(sit, ana, bea, edition):
    services.remove_questions(edition=edition, ids=None)
    deck = [Question(f"{n} + 1?", (str(n), str(n + 1)), str(n + 1)) for n in range(60)]
    services.add_questions(edition=edition, questions=deck)
    game = sit(ana, bea, edition=edition.pk)
    card = game.until_asked(0)
    game.act(ana, type="ask_choices")
    choices = game.seen_by(ana)["view"]["question"]["choices"]
    game.act(ana, type="choose", choice=choices.index(card.answer))
    assert balance(ana) == 5

    for _ in range(11):
        card = game.until_asked(0)
        game.act(ana, type="answer", text=card.answer)

    assert balance(ana) == 100


def test_a_friends_verdict_a_guest_and_a_teacher_earn_no_credits(sit, ana, teacher, edition):
    game = sit(ana, teacher, guests=["Guest"], edition=edition.pk)
    game.until_asked(0)
    game.act(ana, type="answer", text="Anything")
    game.act(ana, type="judge", right=True)
    for seat, user in ((1, teacher), (2, ana)):
        card = game.until_asked(seat)
        game.act(user, type="answer", text=card.answer)

    assert (balance(ana), balance(teacher)) == (0, 0)
    assert list(Attempt.objects.filter(right=True).order_by("pk").values_list("student")) == [
        (ana.pk,),
        (None,),
    ]


def test_the_teacher_sees_what_the_class_got_wrong(sit, ana, teacher, edition, client):
    game = sit(ana, teacher, edition=edition.pk)
    card = game.until_asked(0)
    game.act(ana, type="answer", text="<b>items")
    game.act(teacher, type="judge", right=False)

    [row] = attempts.hardest(edition)
    assert (row.card, row.asked, row.wrong, row.mistakes) == (card, 1, 1, {"<b>items": 1})
    client.force_login(teacher)
    assert "&lt;b&gt;items" in client.get(f"{edition.get_absolute_url()}mistakes/").text


def test_editing_or_deleting_an_edition_changes_no_game_or_replay(sit, ana, bea, teacher, edition):
    game = sit(ana, bea, edition=edition.pk)
    card = game.until_asked(0)
    before = game.seen_by(ana)

    services.change(
        edition=edition, name="New", board=replace(edition.board, amounts=Amounts(exam=50))
    )
    services.delete(edition=edition, teacher=teacher)

    assert game.seen_by(ana) == before
    game.act(ana, type="answer", text=card.answer)
    *_, last = history.steps(Table.objects.get(pk=game.id))
    assert last.state == game.state
    assert last.state.verdict.earned == 500


def test_a_large_edition_makes_no_larger_a_game(sit, ana, bea, edition):
    deck = [Question(f"{n} + 1?", (str(n), str(n + 1)), str(n + 1)) for n in range(4000)]
    services.add_questions(edition=edition, questions=deck)

    game = sit(ana, bea, edition=edition.pk)

    assert len(game.state.setup.questions) == deals.DECK_SIZE
    assert len(Table.objects.get(pk=game.id).state) < 15_000


def test_a_courses_edition_is_for_its_people(make_user, ana, edition):
    stranger = make_user("stranger")
    own = open_table(game="modulopoly", host=ana, options={"edition": edition.pk})
    public = open_table(game="modulopoly", host=ana)

    assert queries.table_for(stranger, own.pk) is None
    assert list(queries.rooms_for(stranger)) == [public]
    assert set(queries.rooms_for(ana)) == {public, own}
    with pytest.raises(Refused, match="no_such_edition"):
        open_table(game="modulopoly", host=stranger, options={"edition": edition.pk})

    services.change(edition=edition, audience="site")
    assert queries.table_for(stranger, own.pk) == own


def test_a_close_answer_pays_nothing_until_the_reader_accepts_it(sit, edition, ana, bea):
    table = sit(ana, bea, edition=edition.pk)
    card = table.until_asked(0)
    points = table.state.players[0].points

    table.act(ana, type="answer", text=f"m{card.answer}")
    assert (table.state.phase, table.state.players[0].points) == ("judge", points)

    table.act(bea, type="judge", right=True)
    assert table.state.players[0].points == points + 500


def test_an_answer_that_the_teacher_accepts_is_right_at_once(sit, course, edition, ana, bea):
    for term in terms_of(course):
        term.accepted = [f"Body {term.pk}"]
        term.save()
    table = sit(ana, bea, edition=edition.pk)
    asked = terms_of(course).get(text=table.until_asked(0).answer)

    table.act(ana, type="answer", text=f"the body {asked.pk}")

    assert table.state.verdict.right
