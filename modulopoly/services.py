"""What a teacher does to an edition. None of it reaches a game under way, but for the gate."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from msgspec.structs import replace

from accounts.courses.models import Course
from accounts.models import User
from accounts.moderation import log
from classroom.terms.models import Term, Topic
from classroom.terms.queries import terms_of
from documents.text import one_line
from modulopoly import deals, from_bank, naming, queries, standard
from modulopoly import edition as data
from modulopoly.models import Audience, Edition, Question
from modulopoly.standard import translating
from refusals import Malformed, Refused, gettext_noop
from tables import services as tables
from tables.models import Status, Table

MOST_EDITIONS = 100


@transaction.atomic
def create(*, course: Course, teacher: User, whole: data.Edition) -> Edition:
    """Its questions must have passed `reading.drafts.checked`."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    if course.archived:
        raise Refused("course_archived", gettext_noop("An archived course takes no new editions."))
    if course.editions.count() >= MOST_EDITIONS:
        why = gettext_noop("A course can have %(limit)s editions. Delete one first.")
        raise Refused("too_many_editions", why, limit=MOST_EDITIONS)
    edition = course.editions.create(
        name=_name(whole.name),
        language=whole.language,
        board_data=msgspec.to_builtins(whole.board),
        chance_data=msgspec.to_builtins(whole.chance),
    )
    add_questions(edition=edition, questions=whole.questions)
    log.record(
        actor=teacher, action="edition.create", course=course, subject=f"edition:{edition.pk}"
    )
    return edition


def _name(text: str) -> str:
    if not (name := one_line(text)[: data.LONGEST_TITLE]):
        raise Malformed("no_name", gettext_noop("Give the edition a name."))
    return name


@transaction.atomic
def copy(
    *, course: Course, teacher: User, source: Edition | str, name: str, with_questions: bool
) -> Edition:
    """`source` is an edition, or the language of the standard one."""
    if isinstance(source, str):
        whole = standard.edition(source)
        whole = replace(whole, board=naming.after_topics(whole.board, course))
        deck = tuple(replace(card, topic="") for card in whole.questions)
    else:
        # Another course's closed topics stay there: this course's gate would not hold them.
        whole = queries.whole(source, teacher, closed_too=False)
        deck = () if source.course == course else whole.questions
    whole = replace(whole, name=name, questions=deck if with_questions else ())
    edition = create(course=course, teacher=teacher, whole=whole)
    if with_questions and isinstance(source, Edition) and source.course == course:
        rows = list(source.questions.order_by("pk"))
        for row in rows:
            row.pk, row.edition = None, edition
        Question.objects.bulk_create(rows)
    return edition


@transaction.atomic
def change(*, edition: Edition, **changes: Any) -> None:
    """Takes any of `name`, `language`, `audience`, `downloadable`, `board` and `chance`."""
    if "name" in changes:
        changes["name"] = _name(changes["name"])
    if changes.get("language", edition.language) != edition.language:
        saved, after = _locked(edition), changes["language"]
        board, chance = changes.get("board", saved.board), changes.get("chance", saved.chance)
        changes["board"] = translating.board(board, saved.language, after)
        changes["chance"] = translating.chance(chance, saved.language, after)
    for part in {"board", "chance"} & changes.keys():
        changes[f"{part}_data"] = msgspec.to_builtins(changes.pop(part))
    if changes.get("audience", edition.audience) not in (edition.audience, Audience.SITE):
        _close_waiting_rooms(edition, spare_the_course=changes["audience"] == Audience.COURSE)
    Edition.objects.filter(pk=edition.pk).update(**changes)
    edition.refresh_from_db()


@transaction.atomic
def put_chance_card(
    *, edition: Edition, place: int | None, card: data.ChanceCard | None, was: str = ""
) -> None:
    """With no place it adds the card, and with no card it removes the one at that place.

    `was` is the fingerprint of the card that is meant, which is followed if it has moved.
    """
    deck = list(_locked(edition).chance)
    if was and place is not None:
        place = _place_of(was, deck, near=place)
    start = len(deck) if place is None else place
    deck[start : start + 1] = [card] if card else []
    if not 0 < len(deck) <= data.MOST_CHANCE_CARDS:
        why = gettext_noop("An edition has from 1 to %(limit)s Chance cards.")
        raise Refused("chance_deck_size", why, limit=data.MOST_CHANCE_CARDS)
    change(edition=edition, chance=deck)


def _place_of(fingerprint: str, deck: list[data.ChanceCard], *, near: int) -> int:
    places = [place for place, card in enumerate(deck) if card.fingerprint == fingerprint]
    if not places:
        why = gettext_noop("That card has been changed or removed meanwhile. Nothing was saved.")
        raise Refused("chance_card_gone", why)
    return min(places, key=lambda place: abs(place - near))


@transaction.atomic
def delete(*, edition: Edition, teacher: User) -> None:
    subject = f"edition:{edition.pk}"
    log.record(actor=teacher, action="edition.delete", course=edition.course, subject=subject)
    _close_waiting_rooms(edition)
    edition.delete()


def _close_waiting_rooms(edition: Edition, *, spare_the_course: bool = False) -> None:
    """They would invite people to what they may no longer play. A game under way has its copy."""
    rooms = Table.objects.filter(
        game="modulopoly", status=Status.WAITING, options__edition=edition.pk
    )
    rooms = rooms.exclude(course=edition.course) if spare_the_course else rooms
    for table_id in rooms.values_list("pk", flat=True):
        transaction.on_commit(partial(tables.close, table_id))


@transaction.atomic
def add_questions(
    *, edition: Edition, questions: Sequence[data.Question], topic: Topic | None = None
) -> int:
    """Adds those that it lacks. Each is filed under `topic`, or the course's of the same name.

    One that was made from a term which this course has follows that term again: written out, the
    wrong answers that it borrowed from other topics would be beyond those topics' gates.
    """
    listed = Term.with_removed.filter(topic__course=edition.course).order_by("-removed")
    terms = dict(listed.values_list("text", "pk"))
    topics = {each.name: each for each in edition.course.topics.all()}
    written = (
        _locked(edition).questions.filter(term=None, banked=None).values_list("text", "answer")
    )
    known = set(written)
    rows, term_ids = [], []
    for card in questions:
        if card.from_term and card.answer in terms:
            term_ids.append(terms[card.answer])
        elif (card.question, card.answer) not in known:
            known.add((card.question, card.answer))
            filed = topic or topics.get(card.topic)
            rows.append(Question(edition=edition, topic=filed, **_columns(card)))
    return _add(edition, rows) + add_terms(edition=edition, term_ids=term_ids)


@transaction.atomic
def add_terms(*, edition: Edition, term_ids: Iterable[int]) -> int:
    had = _locked(edition).questions.exclude(term=None).values_list("term", flat=True)
    wanted = set(term_ids).difference(had)
    own = terms_of(edition.course).values_list("pk", flat=True)
    return _add(edition, [Question(edition=edition, term_id=pk) for pk in own if pk in wanted])


@transaction.atomic
def add_from_bank(*, edition: Edition, question_ids: Iterable[int]) -> int:
    """Adds those that a card can ask, and that it lacks."""
    had = _locked(edition).questions.exclude(banked=None).values_list("banked", flat=True)
    wanted = set(question_ids).difference(had)
    fit = (
        q for q in from_bank.candidates(edition.course) if q.pk in wanted and from_bank.card_of(q)
    )
    return _add(edition, [Question(edition=edition, banked=question) for question in fit])


@transaction.atomic
def from_the_bank(*, course: Course, teacher: User, name: str, source: Edition | str) -> Edition:
    edition = copy(course=course, teacher=teacher, source=source, name=name, with_questions=False)
    every = from_bank.candidates(course).values_list("pk", flat=True)
    if not add_from_bank(edition=edition, question_ids=every):
        why = gettext_noop("The bank has no question that a card can ask.")
        raise Refused("no_questions", why)
    return edition


@transaction.atomic
def from_terms(
    *, course: Course, teacher: User, name: str, source: Edition | str, term_ids: Iterable[int]
) -> Edition:
    edition = copy(course=course, teacher=teacher, source=source, name=name, with_questions=False)
    if not add_terms(edition=edition, term_ids=term_ids):
        raise Refused("no_terms", gettext_noop("There are no terms to make questions from."))
    return edition


@transaction.atomic
def rewrite_question(*, row: Question, card: data.Question, topic: Topic | None) -> None:
    Question.objects.filter(pk=row.pk).update(topic=topic, **_columns(card))
    if topic != row.topic:
        transaction.on_commit(partial(deals.follow_gate, course_id=row.edition.course_id))


def remove_questions(*, edition: Edition, ids: Iterable[int] | None) -> None:
    """With None for `ids`, all of them."""
    (edition.questions.all() if ids is None else edition.questions.filter(pk__in=ids)).delete()


def _columns(card: data.Question) -> dict[str, Any]:
    return {
        "text": card.question,
        "choices": card.choices,
        "answer": card.answer,
        "also": card.also,
        "in_order": card.in_order,
    }


def _locked(edition: Edition) -> Edition:
    return Edition.objects.select_for_update(no_key=True).get(pk=edition.pk)


def _add(edition: Edition, rows: list[Question]) -> int:
    if edition.questions.count() + len(rows) > data.MOST_QUESTIONS:
        why = gettext_noop("An edition can have %(limit)s questions, and this would be more.")
        raise Refused("too_many_questions", why, limit=data.MOST_QUESTIONS)
    return len(Question.objects.bulk_create(rows))
