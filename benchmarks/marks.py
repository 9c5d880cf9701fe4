"""CPU time and peak memory of `grade` filling a gradebook, at two sizes of class.

python benchmarks/marks.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
FIRST_ID = 10_000_000


def write_files(folder: Path, students: int) -> None:
    ids = range(FIRST_ID, FIRST_ID + students)
    roster = "".join(f"{dni},Student {dni}\n" for dni in ids)
    (folder / "roster.csv").write_text(f"DNI,Name\n{roster}")
    turns = "".join(f"{ids[0]},{ids[2]},{dni},4\n" for dni in ids[3:43])
    (folder / "turns.csv").write_text(f"representative1,representative2,guesser,words\n{turns}")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Marks")
    sheet.append(["Name", "DNI", "Group", "Exam", "Participation", "Final"])
    for row, dni in enumerate(reversed(ids), start=2):
        sheet.append([f"Student {dni}", dni, None, 5, None, f"=0.9*D{row}+0.1*E{row}"])
    book.save(folder / "own.xlsx")


def measure(students: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), students)
        grade = ["grade", "roster.csv", "turns.csv", "--template", "own.xlsx", "-o", "out.xlsx"]
        environment = {**os.environ, "RECREO_DATA": scratch}
        child = subprocess.Popen([sys.executable, MANAGE, *grade], cwd=scratch, env=environment)
        _pid, status, used = os.wait4(child.pid, 0)
        if status:
            sys.exit("grade failed")
        seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
        print(f"{students} students: {seconds:.1f} s of CPU, {megabytes:.0f} MB")


if __name__ == "__main__":
    for size in (1_000, 10_000):
        measure(size)
