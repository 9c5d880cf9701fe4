"""Scores the clue checker on labelled words, and times it.

    python -m benchmarks.clues TERMS.json LABELS.tsv [--no-glossary]

LABELS has the columns term, earlier, word and expected (`refused`, `caught` or `ok`).
"""

import argparse
import csv
import json
import random
import resource
import statistics
import string
import time
from collections import Counter, defaultdict
from pathlib import Path

from documents.dictionary import lexicon
from quiz import clues


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("terms", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--no-glossary", action="store_true", help="the dictionaries alone")
    options = parser.parse_args()
    cards = {
        term["termino"]: clues.Card(term["termino"], term.get("acronimo", ""), term["descripcion"])
        for term in json.loads(options.terms.read_text("utf-8"))
    }
    memory, start = _peak_megabytes(), time.process_time()
    clues.warm_up()
    loading = time.process_time() - start
    if options.no_glossary:
        lexicon.glossary().clear()

    verdicts: dict[str, Counter[str]] = defaultdict(Counter)
    milliseconds = []
    for row in csv.DictReader(options.labels.read_text("utf-8").splitlines(), delimiter="\t"):
        start = time.process_time()
        found = clues.check(cards[row["term"]], row["earlier"].split(), row["word"])
        milliseconds.append((time.process_time() - start) * 1000)
        verdicts[row["expected"]][found.verdict] += 1
        if found.verdict != row["expected"] and (
            row["expected"] != "caught" or found.verdict == "ok"
        ):
            print(
                "miss", *list(row.values())[:4], found.verdict, found.reason, found.about, sep=" | "
            )

    for expected, counts in verdicts.items():
        shown = ", ".join(f"{counts[verdict]} {verdict}" for verdict in clues.Verdict)
        print(f"{counts.total()} labelled {expected}: {shown}")
    median, *_, high = statistics.quantiles(milliseconds, n=100, method="inclusive")[49:]
    print(f"ms a word: median {median:.1f}, 99% {high:.1f}, worst {max(milliseconds):.1f}")
    print(f"Loading: {loading * 1000:.0f} ms. Memory: {_peak_megabytes() - memory:.0f} MB")
    for name, card in _largest_cards().items():
        print(f"ms for the slowest of eight clues, with {name}: {_slowest_clue(card):.0f}")


def _largest_cards() -> dict[str, clues.Card]:
    chance = random.Random(0)

    def text(length: int, letters: int, gap: str = " ") -> str:
        words = (
            chance.choices(string.ascii_lowercase, k=letters) for _ in range(length // letters)
        )
        return gap.join(map("".join, words))[:length]

    def card(letters: int, gap: str = " ") -> clues.Card:
        term, expansion, *forbidden = (
            text(n, min(n, letters), gap) for n in (200, 400, *[200] * 100)
        )
        rulings = {text(12, 12): bool(n % 2) for n in range(200)}
        return clues.Card(term, expansion, text(50_000, letters, gap), forbidden, rulings)

    return {
        "a description of one word": card(50_000),
        "every text full of long words": card(21),
        "every text full of short words": card(4),
        "every text joined by hyphens": card(7, "-"),
    }


def _slowest_clue(card: clues.Card) -> float:
    words = [
        f"semi{n}-conexiones-{last}-{card.description[:4]}" for n, last in enumerate("abcdefgh")
    ]
    seconds = []
    for count, word in enumerate(words):
        start = time.process_time()
        clues.check(card, words[:count], word)
        seconds.append(time.process_time() - start)
    return max(seconds) * 1000


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    main()
