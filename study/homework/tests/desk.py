"""A small class with homework, and a clock that the test moves."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.ledger.queries import balance
from classroom.bank.tests.examples import replying
from classroom.gradebook.book import book_for
from live import jobs
from polls.tests.room import Room
from study.homework.models import Attempt, Homework


class Desk(Room):
    def stop_the_clock(self, monkeypatch):
        self.moment = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.moment)
        return self

    def go_to(self, moment=None, **later):
        """To an ISO time, or on by so much. Whatever falls due is done."""
        self.moment = datetime.fromisoformat(moment) if moment else self.moment + timedelta(**later)
        self.moment = self.moment.astimezone(timezone.get_fixed_timezone(0))
        jobs.hurry()
        return self

    def after(self, **later):
        return (self.moment + timedelta(**later)).isoformat()

    def call(self, method, path="", name=None, **body):
        at = f"/api/v1/courses/{self.course.pk}/homework/{path}"
        return getattr(self.client(name), method)(at, body, content_type="application/json")

    def set(self, *kinds, **choices):
        questions = [self.bank[kind].pk for kind in kinds]
        reply = self.call("post", **{"questions": questions, "due": self.after(days=1)} | choices)
        assert reply.status_code == 201, reply.json()
        self.homework = Homework.objects.get(pk=reply.json()["id"])
        self.at = f"{self.homework.pk}/"
        return self

    def begin(self, name):
        return self.call("post", f"{self.at}attempts/", name)

    def attempt(self, name):
        return Attempt.objects.filter(homework=self.homework, place=self.places[name]).latest("pk")

    def put(self, name, kind, *said, **more):
        attempt, item = self.attempt(name), self.homework.items.get(number=self.bank[kind].pk)
        reply = replying(item.content, attempt.seed_for(item), *said)
        path = f"{self.at}attempts/{attempt.pk}/answers/{item.number}/"
        return self.call("put", path, name, text=reply.text, picks=reply.picks, **more)

    def hand_in(self, name):
        return self.call("post", f"{self.at}attempts/{self.attempt(name).pk}/hand-in/", name)

    def does(self, name, **answers):
        assert self.begin(name).status_code == 200
        for kind, said in answers.items():
            assert self.put(name, kind, *said.split("|")).status_code == 200
        assert self.hand_in(name).status_code == 200
        return self

    def sheet(self, name):
        return self.call("get", f"{self.at}attempts/{self.attempt(name).pk}/", name).json()

    def line(self, name):
        lines = self.call("get", f"{self.at}results/").json()["students"]
        return next(line for line in lines if line["name"] == name)

    def cell(self, name):
        book = book_for(self.places[name])
        cell = book.rows[0].cell(book.columns[0])
        return cell.standing if cell.value is None else float(cell.value)

    def credits(self, name):
        return balance(self.users[name])
