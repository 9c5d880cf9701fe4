"""Files of questions: GIFT, Aiken, Moodle XML and spreadsheets in, GIFT and Moodle XML out.

Each format's reader gives `Draft`s. `read_bank` makes them the bank's questions, and a game that
asks only some kinds takes them from `drafts_in`.
"""

from classroom.bank.files.entries import Entry
from classroom.bank.files.reader import Reading, drafts_in, read_bank
from classroom.bank.files.sheets import FIELDS

__all__ = ["FIELDS", "Entry", "Reading", "drafts_in", "read_bank"]
