import pytest

from tables.chance import Chance

SEED = "8f3a1c5e9b7d20461f0e2d4c6b8a9753"
# From `random.Random(SEED)` of Python 3.11.
EXPECTED = ([4, 3, 1, 6, 0, 7, 2, 5], [3, 1, 5, 1, 3], "9737a82d8253", "dcabef", 547, 791956672466)


def draws(chance):
    deck = list(range(8))
    chance.shuffle(deck)
    rolls = [chance.randint(1, 6) for _ in range(5)]
    key, pile = chance.randbytes(6).hex(), chance.sample("abcdef", 6)
    return deck, rolls, key, "".join(pile), chance.choice(range(1000)), chance.randrange(2**40)


def test_a_seed_gives_what_it_gave_in_the_first_release():
    assert draws(Chance(SEED)) == EXPECTED


def test_it_does_not_rest_on_how_python_draws(monkeypatch):
    for name in ("shuffle", "choice", "sample", "randint", "randrange", "randbytes", "_randbelow"):
        monkeypatch.setattr(f"random.Random.{name}", None)
    assert draws(Chance(SEED)) == EXPECTED


def test_nothing_can_be_drawn_from_nothing():
    with pytest.raises(ValueError, match="nothing to draw"):
        Chance(SEED).choice([])
