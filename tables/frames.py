"""What a client is sent: the table as one viewer may see it, in JSON."""

from collections.abc import Hashable
from typing import Any

import msgspec

from tables import seating
from tables.rules import Leave
from tables.snapshots import Snapshot, Viewer


class Frames:
    """Serialises a snapshot once for each audience, however many connections it has."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        # The race that a crowd may run, if any frame so far has offered its action.
        self.race: Hashable = None
        self._game = snapshot.game
        self._covered = {seat.user for seat in snapshot.seats if seat.covered}
        self._bodies: dict[Hashable, bytes] = {}
        table = snapshot.table
        self._head = (
            f'{{"type":"table","id":{table.pk},"game":"{table.game}","version":{table.version}'
        ).encode()

    def parts(self, viewer: Viewer) -> tuple[int | None, bytes]:
        """The viewer's seat, and the rest of the frame but for its version."""
        game, snapshot = self._game, self.snapshot
        seat = game.seat_of(snapshot, viewer.user_id)
        key = (game.audience(snapshot, viewer, seat), seat is not None, viewer[0] in self._covered)
        body = self._bodies.get(key)
        if body is None:
            body = self._bodies[key] = msgspec.json.encode(self._body(*key))[1:]
        return seat, body

    def join(self, seat: int | None, body: bytes) -> bytes:
        return b'%b,"seat":%b,%b' % (self._head, b"null" if seat is None else b"%d" % seat, body)

    def text(self, viewer: Viewer) -> bytes:
        return self.join(*self.parts(viewer))

    def _body(self, audience: Hashable, seated: bool, covered: bool) -> dict[str, Any]:
        game, snapshot, table = self._game, self.snapshot, self.snapshot.table
        body = {
            "status": table.status,
            "view": {} if snapshot.state is None else game.view(snapshot, audience),
            "legal": self._legal(audience),
            "closed": table.closed,
        }
        if game.policies.keeps_seats:
            body["deadline"] = snapshot.deadline.at if snapshot.deadline else None
            body["legal"] += seating.legal(snapshot, seated, covered)
            if seated and seating.may_walk_away(snapshot, audience, has_moves=bool(body["legal"])):
                body["legal"].append(Leave())
            body |= {
                "seats": snapshot.seats,
                "options": table.options,
                "paused": table.paused_at is not None,
                "ends_at": table.ends_at,
                "rematch": table.rematch_id,
                "rematch_state": snapshot.rematch,
            }
        return body

    def _legal(self, audience: Hashable) -> list[Any]:
        game, snapshot = self._game, self.snapshot
        if snapshot.table.closed or not (snapshot.in_play or game.policies.moves_after_end):
            return []
        legal = game.legal(snapshot, audience)
        races = (game.race(snapshot, a) for a in legal if isinstance(a, game.crowd_actions))
        self.race = next(races, self.race)
        return [
            {**msgspec.to_builtins(action), "turn": game.rules.turn(snapshot.state, action)}
            for action in legal
        ]


def as_dict(snapshot: Snapshot, viewer: Viewer) -> dict[str, Any]:
    frame = msgspec.json.decode(Frames(snapshot).text(viewer))
    del frame["type"]
    return frame
