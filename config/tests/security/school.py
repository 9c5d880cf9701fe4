"""A site with one of everything, in which every text that a user can write is a nasty one."""

import secrets
from datetime import time, timedelta
from unittest import mock

from django.utils import timezone

from accounts import tokens
from accounts.courses.models import Claim, Course, Upload
from accounts.courses.services import posts, slips
from accounts.models import Invitation, Role, User
from accounts.moderation import blocking
from accounts.moderation.models import Kind
from campus.models import Platform, Provider
from casino.models import ClosedHours, Round
from classroom.bank import content, pictures, scaling
from classroom.bank import services as bank
from classroom.bank.content import Reply
from classroom.bank.tests import examples
from classroom.gradebook.models import Standing
from classroom.gradebook.services import columns, rulings
from classroom.gradebook.typed import Given
from classroom.terms.models import Term, Topic
from modulopoly import edition as edition_data
from modulopoly import services as editions
from polls import guests
from polls.services import planning as polls
from quiz import planning
from quiz import services as quizzes
from quiz.marks.tests.classroom import Classroom
from quiz.models import QuizTerm, Turn
from shop.models import Item
from staff import reporting
from staff import services as moderation
from study.homework.models import Subscription
from study.homework.services import planning as homework
from study.homework.services import working
from study.practice import services as practice
from tables import chat, engine, queries
from tables import services as tables
from tables.game import Seating
from take6.league import services as leagues
from take6.league.game import DuplicateDeal
from take6.teams import services as teams
from testing.tables import play_out
from tournaments import services as tournaments
from tournaments.queries import table_of

NASTY = "=1+<x-evil>\"' onevil='\r\nX-Evil: 1"
ROLES = (
    "nobody",
    "outsider",
    "student",
    "other_teacher",
    "teacher",
    "section_teacher",
    "assistant",
    "moderator",
    "admin",
)


class School:
    def __init__(self, make_user):
        room = self.room = Classroom(make_user)
        self.course, self.teacher = room.course, room.teacher
        self.student = room.places["Ana"].user
        self.classmate = room.places["Bea"]
        self.outsider = make_user("outsider", credits=500)
        self.other_teacher = make_user("other", role=Role.TEACHER)
        self.moderator = make_user("moderator", role=Role.MODERATOR)
        self.admin = make_user("admin", role=Role.ADMIN)
        self.section_teacher = make_user("limited", role=Role.TEACHER)
        self.assistant = make_user("assistant")
        self.nobody = None
        self.other_course = Course.objects.create(name="Another course")
        self.other_course.teachers.add(self.other_teacher)
        self._write_everywhere()
        self._teach()
        self._divide()
        self._fill_the_bank()
        self._poll()
        self._set_homework()
        self._connect()
        self._play()
        self._compete()

    def _write_everywhere(self):
        User.objects.update(display_name=NASTY, last_seen_on=timezone.localdate())
        Course.objects.filter(pk=self.course.pk).update(name=NASTY)
        self.course.refresh_from_db()
        self.course.places.update(name=NASTY)
        self.free_place = self.course.places.create(name=NASTY, national_id=NASTY, email=NASTY)
        for topic in Topic.objects.all():
            Topic.objects.filter(pk=topic.pk).update(name=f"{NASTY}{topic.pk}", is_open=True)
        for term in self.room.terms:
            term.text = f"{NASTY}{term.pk}"
            term.expansion = term.description = NASTY
            term.forbidden = [NASTY]
            term.save()
        Item.objects.filter(pk=Item.objects.earliest("pk").pk).update(name_en=NASTY)
        Invitation.objects.create(note=NASTY, digest="0", expires_at=timezone.now())

    def _teach(self):
        course, teacher = self.course, self.teacher
        self.quiz = self.room.worked_example(title=NASTY)
        Turn.objects.update(clues=[NASTY, NASTY])
        QuizTerm.objects.update(topic=NASTY, description=NASTY)
        self.room.override(self.quiz, "Ana", 7, reason=NASTY)
        self.room.close(self.room.worked_example(title=NASTY))
        self.live_quiz = quizzes.start_quiz(course=course, teacher=teacher, title=NASTY)
        self.column = self.quiz.activity.column
        by_hand = columns.add(course=course, teacher=teacher, title=NASTY)
        for column in (self.column, by_hand):
            excused = {"given": Given(Standing.EXCUSED), "reason": NASTY}
            rulings.rule(column=column, teacher=teacher, place=self.classmate, **excused)
        planning.make(course=course, teacher=teacher, plan=planning.Plan(), title=NASTY, draft=True)
        self.question = practice.ask(user=self.student, course=course, from_clues=False)
        self.claim = Claim.objects.create(
            course=course, place=self.free_place, user=self.outsider, number=123
        )
        slips.issue_for_free_places(course=course, teacher=teacher)
        self.upload = Upload.objects.create(
            course=course,
            teacher=teacher,
            kind="roster",
            name=f"{NASTY}.csv",
            content=b'DNI;Name\n00000010X;"' + NASTY.replace('"', '""').encode() + b'"',
            expires_at=timezone.now() + timedelta(hours=1),
        )
        self.hours = ClosedHours.objects.create(
            course=course,
            weekday=(timezone.localdate().weekday() + 3) % 7,
            start=time(9),
            end=time(10),
        )
        self.edition = editions.copy(
            course=course, teacher=teacher, source="en", name=NASTY, with_questions=False
        )
        written = edition_data.Question(
            question=NASTY, choices=(NASTY, "No", "Maybe"), answer=NASTY
        )
        editions.add_questions(edition=self.edition, questions=[written])
        editions.add_terms(edition=self.edition, term_ids=Term.objects.values_list("pk", flat=True))

    def _divide(self):
        """The section's teacher has the student, and not the classmate."""
        course = self.course
        own, self.section = (course.sections.create(name=f"{NASTY}{n}") for n in (1, 2))
        course.places.filter(user=self.student).update(section=own)
        course.places.filter(user=self.classmate.user).update(section=self.section)
        by = {"course": course, "teacher": self.teacher}
        posts.appoint(**by, username="assistant", role="assistant")
        self.post = posts.appoint(**by, username="limited", role="teacher", sections=[own])
        closed = course.topics.create(name=f"{NASTY} in part")
        closed.terms.create(text=NASTY, description=NASTY)
        closed.open_for.add(self.section)

    def _fill_the_bank(self):
        picture = scaling.scaled(examples.picture_file())
        pictures.keep(course=self.course, pictures=[picture])
        nasty = content.Content(
            content.Kind.CHOICE,
            NASTY,
            pictures.figure_of(picture, NASTY),
            NASTY,
            examples.choices(f"*{NASTY}", "No"),
        )
        drafts = [bank.Draft(each, NASTY) for each in (nasty, *examples.EIGHT.values())]
        self.bank = bank.add(course=self.course, teacher=self.teacher, drafts=drafts)

    def _poll(self):
        """One that is over, a draft, and one whose first question is open."""
        by = {"course": self.course, "teacher": self.teacher}
        asked = [self.bank[0].pk, self.bank[-1].pk]
        plan = polls.Plan(title=NASTY, questions=asked, podium=True, guests=True)
        self.poll, self.live_poll = (polls.start_poll(**by, plan=plan) for _ in range(2))
        self.draft_poll = polls.start_poll(**by, plan=plan, draft=True)
        for poll in (self.poll, self.live_poll):
            guests.join(poll=poll, nickname=NASTY[:20])
            polls.send(
                poll,
                self.teacher,
                "tick",
                seat=poll.respondents.get(place__user=self.student).number,
            )
            polls.send(poll, self.teacher, "ask")
            polls.send(poll, self.student, "answer", picks=[0])
        for step in ("reveal", "ask"):
            polls.send(self.poll, self.teacher, step)
        polls.send(self.poll, self.student, "answer", text=NASTY)
        for step in ("let_through", "end"):
            polls.send(self.poll, self.teacher, step)

    def _set_homework(self):
        by = {"course": self.course, "teacher": self.teacher}
        typed = next(each for each in self.bank if each.kind == "text")
        due = timezone.now() + timedelta(days=1)
        plan = homework.Plan(title=NASTY, questions=[self.bank[0].pk, typed.pk], due=due)
        self.draft_homework = homework.set_homework(**by, plan=plan, draft=True)
        self.homework = homework.set_homework(**by, plan=plan)
        self.homework.refresh_from_db()
        self.attempt = working.start(homework=self.homework, place=self.room.places["Ana"])
        for number, reply in ((self.bank[0].pk, Reply(picks=(0,))), (typed.pk, Reply(NASTY))):
            working.answer(attempt=self.attempt, number=number, reply=reply)
        self.subscription = Subscription.objects.create(user=self.student)

    def _connect(self):
        """To sites that are switched off, so that no visit calls them."""
        named = {"name": NASTY, "issuer": "https://campus.invalid", "is_active": False}
        Provider.objects.create(**named)
        platform = Platform.objects.create(**named, client_id="recreo", makes_teachers=True)
        connection = platform.connections.create(course=self.course, title=NASTY, language="en")
        connection.members.create(subject="1", name=NASTY, place=self.classmate, groups=["7"])
        connection.members.create(subject="2", name=NASTY, is_disputed=True)
        self.group = connection.groups.create(key="7", name=NASTY)
        self.identity = self.student.identities.create(issuer=platform.issuer, subject="3")

    def _play(self):
        self.tables = {key: self._table_of(key) for key in queries.lobby_games()}
        table = self.tables["take6"]
        self.round = Round.objects.create(
            table=1, number=1, game="roulette", seed="00" * 32, drawn={"pocket": 17}
        )
        rude = self.classmate.user
        self.message = chat.say(table=table, author=rude, text=NASTY)
        target = reporting.target_for(self.student, message=self.message.pk)
        reporting.report(reporter=self.student, target=target, about="message", comment=NASTY)
        blocking.block(blocker=self.student, player=rude)
        moderation.sanction(self.moderator, self.student, kind=Kind.WARN, reason=NASTY)
        self.token = tokens.issue(self.teacher)[0]

    def _compete(self):
        """A tournament in its second round, a league in its second deal, and a draft of each."""
        by = {"course": self.course, "teacher": self.teacher}
        plan = tournaments.Plan(game="take6", title=NASTY)
        self.draft_tournament = tournaments.open_tournament(**by, plan=plan, draft=True)
        self.tournament = tournaments.open_tournament(**by, plan=plan)
        for user in (self.student, self.classmate.user, self.room.places["Eva"].user):
            tournaments.enter(tournament=self.tournament, user=user)
        tournaments.start(tournament=self.tournament)
        # Or its page would take the student's browser off to their next table.
        self.tournament.entrants.filter(user=self.student).update(has_left=True)
        play_out(table_of(self.tournament, self.student))
        teams.set_sizes(**by, smallest=1, largest=2)
        self.team = teams.found(course=self.course, user=self.student, name=NASTY)
        self.draft_league = leagues.open_league(**by, plan=leagues.Plan(title=NASTY), draft=True)
        self.league = leagues.open_league(**by, plan=leagues.Plan(title=NASTY))
        leagues.play(league=self.league)
        # The strong bot would think for longer than all the rest of the school takes.
        with mock.patch.dict(DuplicateDeal.bots, strong=DuplicateDeal.bots["greedy"]):
            play_out(self.league.deals.get().table_id)

    def _table_of(self, key):
        """One for the course alone, with the student in play."""
        table = tables.open_table(game=key, host=self.student, course=self.course)
        if queries.lobby_games()[key].seating is Seating.GATHER:
            tables.join(table, self.classmate.user)
            engine.act(table.pk, self.student, {"id": secrets.token_hex(4), "type": "start"})
        return table

    def argument(self, name, route):
        """A value for a part of a route's address, one that exists if the school has any."""
        if name == "question_id" and "practice" not in route:
            return self.edition.questions.earliest("pk").pk
        if name == "quiz_id" and "marks" not in route:
            return self.live_quiz.pk
        if name == "homework_id":
            return (self.draft_homework if "edit" in route else self.homework).pk
        if name == "tournament_id":
            return (self.draft_tournament if "edit" in route else self.tournament).pk
        if name == "league_id":
            return (self.draft_league if "edit" in route else self.league).pk
        if name == "number" and "homework" in route:
            return self.bank[0].pk
        if name == "poll_id":
            is_after = any(page in route for page in ("results", "answers", "questions/<"))
            return (
                self.draft_poll if "edit" in route else self.poll if is_after else self.live_poll
            ).pk
        if route.startswith("/join/waiting/"):
            return self.course.pk
        item = Item.objects.earliest("pk")
        known = {
            "attempt_id": self.attempt.pk,
            "secret": self.subscription.key,
            "name": "polls.md",
            "group_id": self.group.pk,
            "identity_id": self.identity.pk,
            "bank_id": self.bank[0].pk,
            "activity_id": self.live_quiz.activity_id,
            "column_id": self.column.pk,
            "kind": "quiz",
            "claim_id": self.claim.pk,
            "code": self.course.code,
            "course_id": self.course.pk,
            "edition_id": self.edition.pk,
            "extension": "xlsx",
            "hours_id": self.hours.pk,
            "item_id": item.pk,
            "key": "take6",
            "language": "en",
            "picture_key": self.bank[0].picture_key,
            "place_id": self.classmate.pk,
            "post_id": self.post.pk,
            "price": item.price,
            "question_id": self.question.pk,
            "quiz_id": self.quiz.pk,
            "section_id": self.section.pk,
            "table_id": self.tables["take6"].pk,
            "term_id": self.room.terms[0].pk,
            "token_id": self.token.token_key,
            "topic_id": self.room.terms[0].topic_id,
            "upload_id": self.upload.pk,
            "user_id": self.classmate.user_id,
        }
        return known.get(name, 1)
