from accounts.courses.models import Course
from accounts.moderation.models import Report
from tables import chat, services
from tables.models import Visibility


def test_a_moderator_sees_a_report_among_the_messages_around_it(
    table, ana, troll, moderator, browser_of
):
    chat.say(table=table, author=ana, text="Good luck")
    insult = chat.say(table=table, author=troll, text="You <b>turnip</b>")
    chat.say(table=table, author=ana, text="Please stop")

    for _ in range(2):
        browser_of(ana).post(f"/report/?message={insult.pk}", {"about": "message"})

    report = Report.objects.get()
    page = browser_of(moderator).get(f"/admin/moderation/report/{report.pk}/change/").text
    assert page.index("Good luck") < page.index("You &lt;b&gt;turnip") < page.index("Please stop")
    assert "You &lt;b&gt;turnip" in browser_of(moderator).get("/admin/").text


def test_a_reported_name_is_kept_as_it_stood(table, ana, troll, browser_of):
    browser_of(troll).post("/account/", {"display_name": "Rude"})

    sent = {"about": "name", "user": troll.pk}
    browser_of(ana).post("/api/v1/reports/", sent, "application/json")
    browser_of(troll).post("/account/", {"display_name": "Angel"})

    assert Report.objects.get().quote == "Rude"


def test_counting_through_ids_shows_no_private_message_or_name(ana, troll, browser_of):
    course = Course.objects.create(name="Redes")
    course.places.create(national_id="1", name="Troll", user=troll)
    private = services.open_table(
        game="take6", host=troll, course=course, visibility=Visibility.COURSE
    )
    said = chat.say(table=private, author=troll, text="Between us")

    for query in (f"message={said.pk}", f"user={troll.pk}", f"user={troll.pk}&table={private.pk}"):
        assert browser_of(ana).get(f"/report/?{query}").status_code == 404


def test_a_block_hides_their_chat_from_the_blocker_alone(insult, table, ana, troll, browser_of):
    browser_of(ana).post(f"/report/?user={troll.pk}", {"block": ""})
    assert (chat.latest(table, ana), chat.latest(table, troll)) == ([], [insult])

    browser_of(ana).post(f"/account/moderation/unblock/{troll.pk}/")
    assert chat.latest(table, ana) == [insult]


def test_reports_are_limited(table, ana, troll, browser_of):
    hers = browser_of(ana)

    for number in range(25):
        hers.post(f"/report/?user={troll.pk}", {"about": "player", "comment": number})

    assert Report.objects.count() == 20
