import pytest
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.courses.models import Course
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason, Transfer
from accounts.ledger.queries import balance
from accounts.models import Invitation, Registration, SiteSettings, User
from accounts.moderation import log
from accounts.moderation.models import Act, Kind
from staff import attention, reporting
from staff.services import sanction
from tables import chat, engine, frames, services, snapshots
from tables.models import Move, Status


def test_closing_a_table_returns_its_stakes(ana, moderator, do):
    table = services.open_table(game="roulette", host=ana)
    before = balance(ana)
    legal = frames.as_dict(snapshots.load(table.pk), snapshots.Viewer(ana.pk, ""))["legal"]
    bet = next(action for action in legal if action["type"] == "bet")
    engine.act(table.pk, ana, {**bet, "id": "1", "amount": 50})
    assert balance(ana) == before - 50

    do(moderator, table, "close", reason="Stuck")

    table.refresh_from_db()
    assert (table.status, balance(ana)) == (Status.FINISHED, before)


def test_an_adjustment_is_made_once_and_can_be_reversed(ana, head, do):
    for _ in range(2):
        do(head, ana, "credits", amount=-200, key="one-form", reason="A bug")
    assert balance(ana) == 300
    assert Act.objects.get().data == {"amount": -200}

    do(head, Transfer.objects.get(note="A bug"), "reverse")
    assert balance(ana) == 500


@pytest.mark.parametrize("amount", [-501, 0, 1.5, 10**30])
def test_a_bad_adjustment_moves_nothing(ana, head, do, amount):
    assert do(head, ana, "credits", amount=amount, key="k").status_code in (400, 409)
    assert balance(ana) == 500


@pytest.mark.parametrize("deed", ["credits", "role", "reset", "close", "second-factor", "delete"])
def test_accounts_are_for_an_admin_alone(ana, moderator, do, deed):
    assert do(moderator, ana, deed, amount=1, key="k", role="admin").status_code == 403


def test_a_closed_account_leaves_its_tables_and_can_be_reopened(table, troll, head, do, browser_of):
    his = browser_of(troll)

    do(head, troll, "close")
    assert his.get("/api/v1/me/").status_code == 401
    assert not table.seats.filter(user=troll, left=False)

    do(head, troll, "reopen")
    assert User.objects.get(pk=troll.pk).is_active


def test_an_admin_cannot_leave_the_site_without_one(head, do):
    assert do(head, head, "role", role="student").status_code == 409
    assert do(head, head, "close").status_code == 409


def test_not_even_an_admin_edits_the_ledger_or_a_log(table, head, do, browser_of):
    do(head, table, "close")

    for model in (Transfer, Move, Act):
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}"
        record = model.objects.first().pk
        assert browser_of(head).get(f"{base}/{record}/change/").status_code == 200
        for route in ("add", f"{record}/change", f"{record}/delete"):
            assert browser_of(head).post(f"{base}/{route}/", {"post": "yes"}).status_code == 403


def test_the_moves_of_a_table_in_play_are_not_shown(table, head, browser_of):
    assert table.moves.exists()
    assert not browser_of(head).get("/admin/tables/move/").context["cl"].result_count


def test_a_moderator_sees_no_dni_mark_or_address(ana, moderator, head, browser_of):
    User.objects.filter(pk=ana.pk).update(email="ana@example.org")
    course = Course.objects.create(name="Redes")
    course.places.create(national_id="12345678Z", name="Ana", user=ana)
    mark = log.record(actor=head, action="marks.override", course=course, reason="Now a 9.75")
    theirs = browser_of(moderator)

    routes = ["/admin/", f"/admin/accounts/user/{ana.pk}/change/"]
    routes += [f"/admin/moderation/act/{mark.pk}/change/"]
    routes += [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in admin.site._registry]
    seen = "".join(theirs.get(route, follow=True).text for route in routes)

    assert not [secret for secret in ("12345678", "9.75", "ana@example") if secret in seen]
    assert "9.75" in browser_of(head).get("/admin/moderation/act/").text


@pytest.mark.parametrize(
    "route",
    [
        "accounts/user/?totp_secret__startswith=A",
        "accounts/user/?email__contains=a",
        "accounts/user/?places__national_id__startswith=1",
        "tables/table/?state__contains=55",
    ],
)
def test_a_list_cannot_be_filtered_by_what_it_hides(moderator, browser_of, route):
    assert browser_of(moderator).get(f"/admin/{route}").status_code == 400


def test_the_admin_has_no_sign_in_of_its_own(head, client):
    head.set_password("tortilla de patatas")
    head.save()

    reply = client.post("/admin/login/", {"username": "head", "password": "tortilla de patatas"})

    assert reply["Location"].startswith("/sign-in/")
    assert client.get("/admin/").status_code == 302


def test_an_ordinary_edit_reaches_the_staff_log(head, browser_of):
    page = "/admin/accounts/sitesettings/1/change/"
    assert 'name="staff_reason"' in browser_of(head).get(page).text

    browser_of(head).post(page, {"registration": "closed", "staff_reason": "Term is over"})

    assert SiteSettings.load().registration == Registration.CLOSED
    act = Act.objects.get()
    assert (act.actor, act.subject, act.reason) == (head, "sitesettings:1", "Term is over")


def test_a_deletion_asks_why(head, browser_of):
    desk = browser_of(head)
    desk.post("/admin/accounts/invitation/add/", {"role": "teacher", "note": "Marta"})
    page = f"/admin/accounts/invitation/{Invitation.objects.get().pk}/delete/"
    assert 'name="staff_reason"' in desk.get(page).text

    desk.post(page, {"post": "yes", "staff_reason": "Sent by mistake"})

    assert Act.objects.get(action="admin.delete").reason == "Sent by mistake"


def test_the_staff_log_reads_as_sentences_and_is_searched_by_name(troll, ana, head, browser_of):
    sanction(head, troll, kind=Kind.MUTE, reason="Rude")
    sanction(head, ana, kind=Kind.WARN, reason="Slow")
    log.record(actor=None, action="quiz.delete", subject="quiz:7")
    desk = browser_of(head)

    whole = desk.get("/admin/moderation/act/").text
    assert all(words in whole for words in ("Muted a player", ">troll</a>", "Quiz 7"))
    for query in ("q=troll", "action=moderation.mute"):
        found = desk.get(f"/admin/moderation/act/?{query}").context["cl"].result_list
        assert [act.reason for act in found] == ["Rude"]


def test_transfers_are_shown_and_found_by_username(ana, troll, head, browser_of):
    page = browser_of(head).get("/admin/ledger/transfer/?q=ana").text

    assert "ana +500" in page
    assert "The site -500" in page
    assert "troll +500" not in page


def test_tables_are_filtered_by_game(table, moderator, browser_of):
    def listed(game):
        return browser_of(moderator).get(f"/admin/tables/table/?game={game}").context["cl"]

    assert (listed("take6").result_count, listed("roulette").result_count) == (1, 0)


def test_a_gain_is_unusual_when_it_comes_from_play(ana, troll):
    ledger.earn(user=troll, amount=5000, reason=Reason.PAYOUT, key="lucky")
    ledger.earn(user=ana, amount=5000, reason=Reason.QUIZ, key="clever")

    assert attention.unusual_gains() == [(troll, 5000)]


@pytest.mark.parametrize(
    "page",
    [
        "",
        "moderation/report/",
        "moderation/sanction/",
        "moderation/act/",
        "tables/table/",
        "tables/chatmessage/",
        "accounts/user/",
        "ledger/transfer/",
    ],
)
def test_a_page_takes_as_many_queries_for_many_rows_as_for_one(page, head, make_user, browser_of):
    desk = browser_of(head)

    def queries_after_a_quarrel(number):
        rude = make_user(f"rude{number}")
        ledger.earn(user=rude, amount=5000, reason=Reason.PAYOUT, key=f"lucky:{number}")
        said = chat.say(table=services.open_table(game="take6", host=rude), author=rude, text="Boo")
        target = reporting.target_for(head, message=said.pk)
        reporting.report(reporter=head, target=target, about="message", comment="")
        sanction(head, rude, kind=Kind.WARN, reason="Rude")
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(f"/admin/{page}").status_code == 200
        return len(queries)

    counts = [queries_after_a_quarrel(number) for number in range(4)]

    assert counts[1] == counts[3]
