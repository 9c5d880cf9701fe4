"""The edition that comes with the game. In its files, a text is [English, Spanish, French]."""

import tomllib
from importlib.resources import files
from typing import Any

import msgspec
from cachetools.func import lru_cache

from modulopoly.edition import Edition

LANGUAGES = ("en", "es", "fr")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=None)
def edition(language: str) -> Edition:
    column = LANGUAGES.index(language)
    board = _read("board")
    sides = [
        {
            "name": side["name"][column],
            "colour": side["colour"],
            "modules": [
                {"name": name[column], "subject": subject["name"][column], "price": board["price"]}
                for subject in side["subjects"]
                for name in subject["modules"]
            ],
        }
        for side in board["sides"]
    ]
    modules = {
        name[0]: name[column]
        for side in board["sides"]
        for subject in side["subjects"]
        for name in subject["modules"]
    }
    questions = [
        _question(card[language], topic=modules[module])
        for module, cards in _read("questions").items()
        for card in cards
    ]
    whole = {
        "name": board["name"][column],
        "language": language,
        "board": {"sides": sides, "amounts": {}},
        "chance": [{**card, "text": card["text"][column]} for card in _read("chance")["cards"]],
        "questions": questions,
    }
    return msgspec.convert(whole, Edition)


def _question(texts: list[str], topic: str) -> dict[str, Any]:
    question, right, *wrong = texts
    answer, *also = right.split(" / ")
    choices = sorted([answer, *wrong])
    return {
        "question": question,
        "choices": choices,
        "answer": answer,
        "also": also,
        "topic": topic,
    }
