import random
from collections.abc import Sequence
from typing import Any

from tables.rules import Action


def any_number(view: Any, legal: Sequence[Action], seed: str) -> Action:
    return random.Random(seed).choice(legal)
