"""Times the readers and the cards at two sizes, to show that their cost grows with the file.

python -m benchmarks.reading
"""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import openpyxl

from testing.scratch_site import scratch_site


def workbook(rows: list[list[str]]) -> bytes:
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


def measure(label: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{label:24}{seconds:6.2f} s{peak / 2**20:6.0f} MB")


def main() -> None:
    from accounts.courses.roster_file import read_roster
    from classroom.terms.term_file import Entry, export_terms, read_terms
    from quiz.cards import cards_pdf

    for count in (1_000, 10_000):
        rows = [["DNI", "Nombre", "Apellidos", "Correo"]]
        rows += [
            [f"{2 * 10**7 + n}", "Inés", "Muñoz Gil", f"{n}@example.org"] for n in range(count)
        ]
        text = "\n".join(map(";".join, rows)).encode("cp1252")
        measure(f"{count} students, CSV", partial(read_roster, text, "roster"))
        measure(f"{count} students, XLSX", partial(read_roster, workbook(rows), "roster"))
    description = "Descripción de un término, con el largo que suelen tener las de un curso. " * 2
    for count in (500, 5_000):
        terms = [Entry(f"Término {n}", str(n % 12), "", description) for n in range(count)]
        measure(f"{count} terms, JSON", partial(read_terms, export_terms(terms), "terms"))
        measure(f"{count} cards", partial(cards_pdf, terms, "cards"))


if __name__ == "__main__":
    with scratch_site():
        main()
