"""Keeps released Python names working after their code has moved. `table.py` lists them.
A package that has lost a name imports this one."""

import sys

from old_names.finder import OldNames

sys.meta_path.insert(0, OldNames())
