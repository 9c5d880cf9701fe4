import pytest

from accounts.heavy.turns import MOST_QUEUED_FOR_A_PERSON, Order, Turns
from refusals import TooMany

ANA, BEA, CARL = 1, 2, 3


def queued(**names_by_person):
    people = {"ana": ANA, "bea": BEA, "carl": CARL}
    turns, orders = Turns(), {}
    for person, names in names_by_person.items():
        for name in names.split():
            turns.add(people[person], orders.setdefault(name, Order(name.encode())))
    return turns, orders


def served(turns):
    names = []
    while turn := turns.begin_next():
        names.append(turn[1].parcel.decode())
        turns.finish(turn[0])
    return " ".join(names)


def test_people_take_turns_however_much_each_has_asked_for():
    turns, _ = queued(ana="a1 a2 a3 a4", bea="b1", carl="c1 c2")

    assert served(turns) == "a1 b1 c1 a2 c2 a3 a4"


def test_nobody_has_two_processes_at_once():
    turns, _ = queued(ana="a1 a2")

    assert turns.begin_next()
    assert turns.begin_next() is None


def test_what_several_want_is_done_once_and_in_the_first_of_their_turns():
    turns, _ = queued(ana="a1 a2 cards", bea="cards")

    assert served(turns) == "a1 cards a2"


def test_a_persons_queue_is_bounded_and_nobody_elses_suffers():
    turns, orders = queued(ana=" ".join(map(str, range(MOST_QUEUED_FOR_A_PERSON))))

    turns.add(ANA, orders["0"])
    with pytest.raises(TooMany):
        turns.add(ANA, Order(b"one more"))
    turns.add(BEA, Order(b"hers"))

    assert served(turns).startswith("0 hers 1")


def test_it_says_how_many_come_first():
    turns, orders = queued(ana="a1 a2 a3", bea="b1 b2")
    turns.begin_next()

    ahead = {name: turns.ahead_of(order) for name, order in orders.items()}

    assert ahead["a1"] == 0
    assert sorted(ahead.values()) == [0, 1, 2, 3, 4]
    assert ahead["b1"] < ahead["a3"]
