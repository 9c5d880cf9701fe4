"""Scores the clue checker on labelled words, and times it.

    python -m benchmarks.clues TERMS.json LABELS.tsv [--no-glossary]

LABELS has the columns term, earlier, word and expected (`refused`, `caught` or `ok`).
"""

import argparse
import csv
import json
import resource
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from quiz import clues
from quiz.clues import lexicon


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


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    main()
