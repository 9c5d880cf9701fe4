"""A site that has been used: the sample class, its quizzes, and a table of each game."""

import random
import secrets
from unittest import mock

from accounts import services as accounts
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from accounts.models import Role
from classroom.terms import sample
from live import clock, rates
from quiz import services as quizzes
from quiz.marks.services import closing
from shop import services as shop
from shop.models import Item
from study.practice import services as practice
from tables import chat, engine, frames, services, snapshots
from tables.snapshots import Viewer

MARGIN_MS = 2000
REACTION_MS = 2500
PASSWORD = "a sample password"


def legal(table_id, user):
    return frames.as_dict(snapshots.load(table_id), Viewer(user.pk))["legal"]


def send(table_id, user, action):
    rates.forget_all()
    return engine.act(table_id, user, {"id": secrets.token_hex(6), **action})


def choose(table_id, user, kind, **changes):
    offered = next(action for action in legal(table_id, user) if action["type"] == kind)
    return send(table_id, user, {**offered, **changes})


def let_the_clock_move(table_id):
    with mock.patch.object(clock, "now", return_value=snapshots.load(table_id).deadline.at):
        engine.run(table_id, [engine.Wake()])


def play_on(table_id, moves):
    """Whoever is awaited takes the first legal action, until the end or for that many moves."""
    for _ in range(moves):
        snapshot = snapshots.load(table_id)
        if not snapshot.in_play:
            return
        if not snapshot.is_running:
            waited_for = snapshot.table.seats.exclude(user=None).earliest("number").user
            snapshot = send(table_id, waited_for, {"type": "join"})
        seats = snapshot.table.seats.filter(number__in=[seat.number for seat in snapshot.awaited()])
        seat = seats.exclude(user=None).order_by("number").first()
        if seat and not (snapshot.deadline and snapshot.deadline.at < clock.now() + MARGIN_MS):
            send(table_id, seat.user, legal(table_id, seat.user)[0])
        else:
            let_the_clock_move(table_id)


class LivedIn:
    def __init__(self):
        self.chance = random.Random(1)
        self.teacher = self._account("teacher", "", Role.ADMIN)
        self.course = sample.make_sample_course(self.teacher)
        self.students = []
        for number, place in enumerate(self.course.places.order_by("pk")):
            place.user = self._account(f"student{number}", place.name.split()[0], Role.STUDENT)
            place.save()
            self.students.append(place.user)

    def _account(self, username, name, role):
        return accounts.create_account(
            username=username, display_name=name, password=PASSWORD, role=role
        )

    def begin_quiz(self):
        quiz = quizzes.start_quiz(course=self.course, teacher=self.teacher)
        for step in ("tick_everyone", "draw", "begin"):
            choose(quiz.table_id, self.teacher, step)
        return quiz

    def spin(self, quiz):
        """Gives the term that came up."""
        choose(quiz.table_id, self.teacher, "spin")
        let_the_clock_move(quiz.table_id)
        return quiz.terms.get(number=snapshots.load(quiz.table_id).state.play.turn.term)

    def read_clues(self, quiz, words):
        for word in words:
            choose(quiz.table_id, self.teacher, "add_clue", word=word)
        for step in ("finish_card", "read"):
            choose(quiz.table_id, self.teacher, step)

    def play_turns(self, quiz, count):
        for _ in range(count):
            self.spin(quiz)
            self.read_clues(quiz, ["kettle", "bicycle", "violin", "tuesday"])
            hands = [
                student
                for student in self.students
                if any(action["type"] == "raise_hand" for action in legal(quiz.table_id, student))
            ]
            with mock.patch.object(clock, "stamp", return_value=clock.stamp() + REACTION_MS):
                choose(quiz.table_id, self.chance.choice(hands), "raise_hand")
            let_the_clock_move(quiz.table_id)
            choose(quiz.table_id, self.teacher, "right")

    def closed_quiz(self, turns):
        quiz = self.begin_quiz()
        self.play_turns(quiz, turns)
        choose(quiz.table_id, self.teacher, "end")
        quiz.refresh_from_db()
        closing.close(quiz=quiz, teacher=self.teacher)
        return quiz

    def dress(self, students):
        for student in students:
            key = f"award:{student.pk}"
            ledger.earn(user=student, amount=2000, reason=Reason.AWARD, key=key)
            for slot in ("avatar", "frame"):
                items = Item.objects.filter(slot=slot, price__lte=1000, on_sale=True).order_by("pk")
                shop.buy(buyer=student, item=self.chance.choice(list(items)))

    def table(self, game, players, moves, **options):
        table = services.open_table(game=game, host=players[0], options=options)
        for player in players[1:]:
            services.join(table, player)
        if table.status == "waiting":
            choose(table.pk, players[0], "start")
        chat.say(table=table, author=players[0], text="¡Suerte!")
        play_on(table.pk, moves)
        return table

    def practise(self, student):
        question = practice.ask(user=student, course=self.course, from_clues=False)
        practice.give_up(user=student, course=self.course, question_id=question.pk)
