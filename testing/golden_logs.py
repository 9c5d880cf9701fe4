"""Tables' logs kept in files, each move with what it changed, for later rules to be held to."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from tables import history
from tables.models import Move, Table

FOLDER = Path(__file__).resolve().parent.parent / "config" / "tests" / "released" / "logs"


class Line(msgspec.Struct):
    version: int
    kind: str
    action: str
    context: str
    changed: dict[str, Any]  # the state's fields that this move changed or added
    dropped: list[str]  # those that it put back to their defaults
    payments: list[Any]


class Log(msgspec.Struct):
    game: str
    format: int
    rules_version: int
    lines: list[Line]

    def states(self) -> Iterator[bytes]:
        """The state after each line, as the table stored it then."""
        state: dict[str, Any] = {}
        for line in self.lines:
            state = {name: state[name] for name in state if name not in line.dropped} | line.changed
            yield msgspec.json.encode(state)

    def as_table(self) -> Table:
        *_, state = self.states()
        table = Table.objects.create(
            game=self.game,
            format=self.format,
            rules_version=self.rules_version,
            version=self.lines[-1].version,
            state=state.decode(),
        )
        Move.objects.bulk_create(
            Move(None, table.pk, line.version, line.kind, line.action, line.context)
            for line in self.lines
        )
        return table


def of(table: Table) -> Log:
    moves = {move.version: move for move in table.moves.all()}
    lines, before = [], {}
    for step in history.steps(table):
        move, state = moves[step.version], msgspec.json.decode(msgspec.json.encode(step.state))
        changed = {name: value for name, value in state.items() if before.get(name, ...) != value}
        dropped, payments = [name for name in before if name not in state], list(step.payments)
        lines.append(
            Line(move.version, move.kind, move.action, move.context, changed, dropped, payments)
        )
        before = state
    return Log(table.game, table.format, table.rules_version, lines)


def write(path: Path, logs: list[Log]) -> None:
    path.write_bytes(lzma.compress(msgspec.json.encode(logs)))


def read(path: Path) -> list[Log]:
    return msgspec.json.decode(lzma.decompress(path.read_bytes()), type=list[Log])
