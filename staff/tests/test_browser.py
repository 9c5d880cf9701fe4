import pytest
from playwright.sync_api import expect

from accounts.moderation.models import Kind
from staff import services
from testing.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_a_report_leads_to_a_ban_and_the_authors_open_table_closes(
    open_page, table, troll, ana, moderator
):
    his, hers, desk = open_page(troll), open_page(ana), open_page(moderator, "laptop")
    for phone in (his, hers):
        phone.goto(f"/tables/{table.pk}/")
        phone.get_by_role("button", name="Chat").click()
    his.get_by_label("Your message").fill("You play like a <b>turnip</b>")
    his.get_by_role("button", name="Send").click()

    hers.get_by_role("link", name="Report this message from troll").click()
    expect(hers.get_by_text("You play like a <b>turnip</b>")).to_be_visible()
    assert_accessible(hers)
    hers.get_by_role("button", name="Send the report").click()
    expect(hers.get_by_role("button", name="Chat")).to_be_visible()

    desk.goto("/admin/")
    assert_accessible(desk)
    desk.get_by_role("link", name="turnip").click()
    assert_accessible(desk)
    desk.get_by_label("Ban from games and chat").check()
    desk.get_by_label("Reason, which the player reads").fill("No insults here")
    desk.get_by_role("button", name="Apply the sanction").click()

    expect(his.get_by_text("banned you from games and chat: No insults here")).to_be_visible()
    expect(his.get_by_label("Your message")).to_have_count(0)
    expect(hers.get_by_text("troll")).to_have_count(0)


def test_a_warning_reaches_a_player_at_their_table(open_page, table, troll, head):
    his, desk = open_page(troll), open_page(head, "laptop", color_scheme="dark")
    his.goto(f"/tables/{table.pk}/")
    expect(his.get_by_role("button", name="Chat")).to_be_visible()

    desk.goto("/admin/accounts/user/")
    assert_accessible(desk)
    desk.get_by_role("link", name="troll").click()
    desk.locator("summary", has_text="Apply a sanction").click()
    assert_accessible(desk)
    desk.get_by_label("Warn").check()
    desk.get_by_label("Reason, which the player reads").fill("Mind your words")
    desk.get_by_role("button", name="Apply a sanction").click()

    expect(his.get_by_text("Mind your words")).to_be_visible()
    assert_accessible(his)
    with his.expect_response("**/sanctions/read/"):
        his.get_by_role("button", name="I have read it").click()
    assert troll.sanctions.get().read_at

    services.sanction(head, troll, kind=Kind.MUTE, reason="Again")
    his.goto("/account/moderation/")
    expect(his.get_by_role("alert").get_by_text("Again")).to_be_visible()
    assert_accessible(his)
