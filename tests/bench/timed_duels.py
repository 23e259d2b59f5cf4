"""Three duels, over TCP, WebSocket and ssh, in which one player's keys are timed."""
import contextlib
import os
import select
import time
from typing import Callable, Iterator

from harness import TICK, Server, read_terminals, ssh_guest
from wire import Wire

PERIOD = 0.005  # between one player's keys


class Timer:
    """Keeps one key under way. Those that fall due meanwhile are counted as waiting for its answer."""

    def __init__(self, press: Callable[[bool], None], wire: Wire, answer: bytes) -> None:
        self.press, self.wire, self.answer = press, wire, answer
        self.waits: list[float] = []
        self.pressed_at = 0.0
        self.waiting = self.leftward = False

    def press_if_due(self) -> None:
        if not self.waiting and time.monotonic() - self.pressed_at >= PERIOD:
            self.leftward = not self.leftward
            self.pressed_at, self.waiting = time.monotonic(), True
            self.press(self.leftward)

    def read(self) -> None:
        if any(self.answer in line for line in self.wire.read()) and self.waiting:
            self.waiting = False
            self.count_wait()

    def count_wait(self) -> None:
        waited = time.monotonic() - self.pressed_at
        self.waits += [waited - due * PERIOD for due in range(int(waited / PERIOD) + 1)]

    def describe(self) -> str:
        in_time = sum(wait <= TICK for wait in self.waits) / len(self.waits)
        return f"{in_time:.2%} of {len(self.waits):,} (slowest {max(self.waits) * 1000:.1f} ms)"


def seat(server: Server, room: str, name: str, websocket: bool = False) -> Wire:
    """Without gravity, the round lasts as long as it is needed."""
    wire = Wire(server.port, name, websocket)
    wire.send(type="join", room=room, role="player", settings={"gravity": False})
    wire.wait_for(b'"room"')
    return wire


def direct_duel(server: Server, room: str, websocket: bool) -> tuple[Timer, Wire]:
    mover, opponent = (seat(server, room, f"{room} {side}", websocket) for side in "ab")
    mover.send(type="ready", ready=True)
    opponent.send(type="ready", ready=True)
    mover.wait_for(b'"frame"')
    return Timer(lambda leftward: mover.send(type="input", seq=1, action="left" if leftward else "right"),
                 mover, b'"ack"'), opponent


@contextlib.contextmanager
def ssh_duel(server: Server) -> Iterator[tuple[Timer, int]]:
    """A guest's screen shows a move before its ack, so the move is timed to the opponent instead."""
    port = next(line for line in server.output if line.startswith("ssh on ")).split(":")[-1].strip()
    opponent = seat(server, "main", "opponent")
    with ssh_guest(port, "guest") as terminal:
        opponent.wait_for(b'"guest"')
        opponent.send(type="ready", ready=True)
        read_terminals([terminal], 0.5)
        os.write(terminal, b"\r")
        opponent.wait_for(b'"frame"')
        read_terminals([terminal], 0.2)

        def press(leftward: bool) -> None:
            os.write(terminal, b"\x1b[D" if leftward else b"\x1b[C")

        yield Timer(press, opponent, b'"piece"'), terminal


@contextlib.contextmanager
def three_duels(server: Server) -> Iterator[Callable[[int], str]]:
    """Gives a function that plays until each has had that many keys, and says how they fared."""
    with ssh_duel(server) as (ssh, terminal):
        (tcp, tcp_opponent), (web, web_opponent) = (direct_duel(server, room, room == "web")
                                                    for room in ("tcp", "web"))
        timers = {"TCP": tcp, "WebSocket": web, "ssh": ssh}
        readers: dict[int, Callable[[], object]] = {
            terminal: lambda: os.read(terminal, 1 << 16),
            **{wire.fileno(): wire.read for wire in (tcp_opponent, web_opponent)},
            **{timer.wire.fileno(): timer.read for timer in timers.values()}}

        def play(keys: int) -> str:
            while min(len(timer.waits) for timer in timers.values()) < keys:
                for timer in timers.values():
                    timer.press_if_due()
                    if time.monotonic() - timer.pressed_at > 30:
                        raise TimeoutError("a key was never answered")
                for ready in select.select(list(readers), [], [], 0.001)[0]:
                    readers[ready]()
            return "; ".join(f"{name} {timer.describe()}" for name, timer in timers.items())

        yield play
