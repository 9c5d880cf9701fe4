"""Starts a baseline's server and times its broadcasts."""

import asyncio
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.hall import Countdown
from benchmarks.wire import Wire
from testing.services import free_port

HERE = Path(__file__).parent
AT_ONCE = 40  # daphne's own backlog is 50.


def _command(name: str, port: str) -> list[str]:
    if name == "socket.io":
        return ["node", str(HERE / "socketio.mjs"), port]
    application, server = name.split("/")
    target = f"benchmarks.baselines.asgi:{application}"
    if server == "daphne":
        return [sys.executable, "-m", "daphne", "-v0", "-b127.0.0.1", f"-p{port}", target]
    quiet = ["--ws-per-message-deflate=false", "--ws=websockets-sansio", "--lifespan=off"]
    return [sys.executable, "-m", "uvicorn", f"--port={port}", "--log-level=error", *quiet, target]


class Baseline:
    def __init__(self, name: str) -> None:
        self.name = name
        self._port = free_port()
        self._is_socketio = name == "socket.io"
        self._phones: list[Wire] = []
        self.countdown = Countdown(0)
        self.process = subprocess.Popen(_command(name, str(self._port)), cwd=HERE.parent.parent)

    async def start(self) -> None:
        for _ in range(600):
            try:
                self._teacher = await self._connect("teacher")
                return
            except OSError:
                await asyncio.sleep(0.1)
        raise RuntimeError(f"{self.name} did not start")

    async def seat(self, count: int) -> None:
        while missing := min(AT_ONCE, count - len(self._phones)):
            self._phones += await asyncio.gather(*(self._connect("phone") for _ in range(missing)))
        await asyncio.sleep(0.5)

    async def click(self, frame: bytes) -> float:
        self.countdown = Countdown(len(self._phones))
        self._teacher.send(b'42["show",%s]' % frame if self._is_socketio else frame)
        return await self.countdown.milliseconds()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    async def _connect(self, role: str) -> Wire:
        wire = Wire()
        wire.on_text = partial(self._heard, wire)
        engine_io = f"/socket.io/?EIO=4&transport=websocket&role={role}"
        await wire.connect(self._port, engine_io if self._is_socketio else f"/{role}")
        return wire

    def _heard(self, wire: Wire, text: bytes, at: float) -> None:
        if text.startswith((b"{", b"42")):
            self.countdown.arrived(at)
        elif text.startswith(b"0"):  # Engine.IO's greeting, and then its ping.
            wire.send("40")
        elif text == b"2":
            wire.send("3")
