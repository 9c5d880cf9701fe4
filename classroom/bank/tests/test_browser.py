import msgspec
from django import forms
from playwright.sync_api import expect

from classroom.bank import content, queries
from classroom.bank.forms import QuestionsField
from classroom.bank.tests.examples import EIGHT, picture_file
from testing.browser import assert_accessible

CODE = "What does this print, if $x = \\frac{1}{2}$?\n\n```python\nprint(2 * x)  # doubled\n```"


def test_a_teacher_writes_every_kind_beside_its_preview(course, teacher, open_page):
    page = open_page(teacher, "laptop", plain_http=True)
    page.goto(f"/courses/{course.pk}/questions/")
    page.get_by_role("link", name="Write a question").click()
    phone = page.get_by_role("complementary", name="On a phone")

    def begin(kind, text, *lines):
        page.get_by_role("radio", name=kind).check()
        page.get_by_label("Question", exact=True).fill(text)
        if lines:
            page.locator(".q-rows textarea").first.focus()
            page.keyboard.type("\n".join(lines))

    def save():
        page.get_by_role("button", name="Save and add another").dblclick()
        expect(page.get_by_label("Question", exact=True)).to_have_value("")
        expect(page.locator(".tap-shield")).to_have_count(0)

    begin("One choice", CODE, "1.0", "1", "$\\frac{1}{4}$", "`xx`", "None of the above")
    page.get_by_label("Topic").fill("Python")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert").filter(has_text="Mark which choice is right.")).to_be_visible()
    page.get_by_label("A is right").check()
    file = {"name": "plot.png", "mimeType": "image/png", "buffer": picture_file((600, 120))}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_label("What the picture shows").fill("A plot")
    expect(phone.get_by_alt_text("A plot")).to_have_js_property("naturalWidth", 600)
    expect(phone.locator("mfrac")).to_have_count(2)
    expect(phone.locator(".code-c1")).to_have_text("# doubled")
    assert_accessible(page)
    save()

    begin("Several choices", "Primes?", "2", "3", "4")
    page.get_by_label("A is right").check()
    page.get_by_label("B is right").check()
    save()
    begin("Short answer", "Capital of Peru?")
    page.get_by_label("Right answer", exact=True).fill("Lima")
    save()
    begin("Number", "Pi?")
    page.get_by_label("Right answer").fill("3,14")
    page.get_by_label("Tolerance").fill("0.01")
    save()
    begin("Matching", "Match", "Spain", "Madrid", "France", "Paris")
    expect(phone.get_by_role("combobox")).to_have_count(2)
    save()
    begin("Ordering", "Order", "one", "two", "three")
    save()
    begin("Opinion", "Pace?")
    page.get_by_label("Answer on a scale").check()
    page.get_by_label("What 1 means").fill("Slow")
    save()
    begin("Open answer", "Anything?")
    page.keyboard.press("Control+Enter")

    expect(page.get_by_role("heading", name="8 questions")).to_be_visible()
    saved = [question.content for question in queries.questions_of(course)]
    assert [each.kind for each in saved] == list(EIGHT)
    assert [content.key_in_words(each) for each in saved[:6]] == [
        *("1.0", "2; 3", "Lima", "3.14 ± 0.01", "Spain → Madrid; France → Paris"),
        "one → two → three",
    ]
    page.get_by_role("button", name="Move up").last.press("Enter")
    expect(page.get_by_role("button", name="Move up").nth(6)).to_be_focused()
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 640})

    page.get_by_role("link", name="What does this print").click()
    page.get_by_text("Explanation and options").click()
    page.get_by_label("B", exact=True).fill("50")
    page.get_by_label("Explanation", exact=True).fill("A float stays one.")
    page.get_by_label("Show the answer").check()
    expect(phone.get_by_text("A float stays one.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("heading", name="8 questions")).to_be_visible()
    edited = queries.questions_of(course).first().content
    assert (edited.picture, str(edited.choices[1].share)) == (saved[0].picture, "0.5")


# The parts as an activity puts them together, with the test in the server's place.
DRAW = """async ({ shown, solution, reply, score, ...options }) => {
    const [{ h, render }, { Question }, { AnswerForm }, { Revealed }] = await Promise.all(
        ["recreo/ui", "bank/question", "bank/answer", "bank/key"].map(
            (name) => import(`/static/${name}.js`)));
    const onReply = (sent) => { window.sent = sent; };
    const below = solution
        ? h(Revealed, { shown, solution, reply, score })
        : h(AnswerForm, { key: shown.kind, shown, onReply, ...options });
    window.root ??= document.createElement("div");
    document.querySelector("main").replaceChildren(root);
    render(h("div", { class: "stack" }, h(Question, { shown }), below), root);
}"""
TEACHERS_PARTS = """async () => {
    const [{ h, render }, { QuickQuestion }, { CloseAnswers }] = await Promise.all(
        ["recreo/ui", "bank/quick", "bank/close-answers"].map(
            (name) => import(`/static/${name}.js`)));
    const onAsk = (content) => { window.sent = content; };
    const onSettle = (...verdict) => { window.sent = verdict; };
    const close = h(CloseAnswers, { groups: [["nitrto", 3]], onSettle });
    render(h("div", { class: "stack" }, h(QuickQuestion, { onAsk }), close), root);
}"""


def test_a_student_answers_every_kind_by_thumb_or_keyboard(course, teacher, eight, open_page):
    page = open_page(teacher, "phone", color_scheme="dark")
    page.goto(f"/courses/{course.pk}/questions/new/")

    def pick(*names):
        for name in names:
            page.get_by_role("button", name=name).tap()

    def tick():
        for number in "234":
            page.get_by_role("checkbox", name=number).check()

    def match():
        for country, city in [("Spain", "Madrid"), ("France", "Oslo")]:
            page.get_by_label(country).select_option(label=city)

    def order():
        for planet in ("Mars", "Mars", "Mercury", "Earth", "Venus", "Mars"):
            page.get_by_role("button", name=planet).press("Space")
            expect(page.get_by_role("button", name=planet)).to_be_focused()

    def typing(text):
        return lambda: page.get_by_role("textbox").fill(text)

    answers = {
        "choice": (lambda: pick("Lima", "Cusco"), "Cusco", "Partly right: 25%"),
        "several": (tick, "2; 3; 4", "Partly right: 67%"),
        "text": (typing("nitrito"), "nitrito", "That is not right."),
        "number": (typing("3,15"), "3,15", "That is right."),
        "matching": (match, "Spain → Madrid; France → Oslo", "Your answer: Oslo"),
        "ordering": (order, "Mercury → Earth → Venus → Mars", "Partly right: 50%"),
        "opinion": (lambda: pick("4"), "4", "Your answer"),
        "open": (typing("Fun"), "Fun", "Your answer: Fun"),
    }
    for kind, (act, meant, told) in answers.items():
        question = EIGHT[kind]
        screen = {"shown": content.shown(question, "seed")}
        page.evaluate(DRAW, msgspec.json.decode(msgspec.json.encode(screen)))
        act()
        if kind not in ("choice", "opinion"):
            pick("Send")
        reply = msgspec.convert(page.evaluate("sent"), content.Reply)
        answer = content.read(question, reply, "seed")
        assert content.in_words(question, answer) == meant
        assert_accessible(page)

        screen |= {"solution": content.revealed(question, "seed"), "reply": reply}
        if question.kind.is_scored:
            screen["score"] = float(content.score(question, answer))
        page.evaluate(DRAW, msgspec.json.decode(msgspec.json.encode(screen)))
        expect(page.get_by_text(told)).to_be_visible()
        assert_accessible(page)

    def draw(kind, **options):
        shown = msgspec.json.decode(msgspec.json.encode(content.shown(EIGHT[kind], "seed")))
        page.evaluate(DRAW, {"shown": shown, **options})

    # Another tab's answer is followed, but never over what is being typed.
    box = page.get_by_role("textbox")
    draw("text", saved={"text": "first"})
    draw("text", saved={"text": "second"})
    expect(box).to_have_value("second")
    box.fill("mine")
    draw("text", saved={"text": "third"})
    expect(box).to_have_value("mine")
    expect(page.get_by_text("your earlier answer counts")).to_be_visible()
    draw("text", saved={"text": "third"}, disabled=True)
    expect(box).to_have_value("third")

    # With no button, what was typed last is sent on leaving the question.
    draw("number", eager=True)
    box.fill("7")
    draw("several", eager=True)
    assert page.evaluate("sent") == {"text": "7"}
    page.get_by_role("checkbox").first.check()
    assert page.evaluate("sent") == {"picks": [0]}

    page.evaluate(TEACHERS_PARTS)
    page.get_by_label("Question", exact=True).fill("Which one on the slide?")
    assert_accessible(page)
    pick("Ask it")
    made_up = content.checked(msgspec.convert(page.evaluate("sent"), content.Content))
    assert (made_up.kind, made_up.options) == ("opinion", list("ABCD"))
    pick("Accept “nitrto”")
    assert page.evaluate("sent") == ["nitrto", True]

    class Poll(forms.Form):
        questions = QuestionsField(course)

    page.locator("main").evaluate("(main, form) => { main.innerHTML = form }", str(Poll()))
    page.evaluate("import('/static/bank/picker.js').then(() => {})")
    page.get_by_role("searchbox").fill("CAPITAL")
    pick("Tick all or none")
    expect(page.get_by_text("2 questions ticked")).to_be_visible()
    assert_accessible(page)
