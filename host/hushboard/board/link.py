"""Keeps a session with a board going over a serial port, through any number of unpluggings."""

import threading
import time
from collections.abc import Callable

import serial

from hushboard.board.events import BoardEvent, LinkError, Lost
from hushboard.board.handshake import install_advice
from hushboard.board.ports import OpenPort, PicoPort, Port
from hushboard.board.session import Session
from hushboard.grid.scene import Scene
from hushboard.wiring import BoardFile

RETRY_S = 0.25
_MOST_WAIT_FOR_SENDING_S = 0.005
# Silence is counted in beats and not in seconds, so that a laptop's nap is not blamed on the board.
MOST_SILENT_BEATS = 10


class TileMissing(LinkError):
    """The firmware answers, and has the right wiring, but not all of the board is there."""


class Link:
    def __init__(
        self, port: str | Port, board: BoardFile | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """With no `board`, the preset that the Pico names is used."""
        self._port = PicoPort(port) if isinstance(port, str) else port
        self._board = board
        self._clock = clock
        self._scene = Scene()
        self._scene_is_new = False
        self._retry_at = clock()
        self._serial: OpenPort | None = None
        self._session: Session | None = None
        self._has_answered = False
        self._told: BoardEvent | None = None
        self._lock = threading.Lock()  # Over the scene, and over the port's opening and closing.
        self._closing = threading.Event()
        self._sent = threading.Event()
        self._thread: threading.Thread | None = None

    def open(self) -> BoardFile:
        """Connects and shakes hands, or raises LinkError. The board is shown nothing until `start`."""
        try:
            session = self._connect()
            events: list[BoardEvent] = []
            while not events:
                events = self._exchange(session)
            if isinstance(events[0], Lost):
                raise TileMissing(events[0].reason)
        except BaseException:
            self._disconnect()
            raise
        assert session.board is not None
        return session.board

    def start(self, listener: Callable[[BoardEvent], None]) -> None:
        """Tells `listener` of everything from now on, on a thread of the link's own."""
        self._thread = threading.Thread(target=self._run, args=(listener,), name="board link", daemon=True)
        self._thread.start()

    def show(self, scene: Scene) -> None:
        """Returns at once. A scene that has not been sent by the time of the next one is skipped."""
        with self._lock:
            self._scene = scene
            self._sent.clear()
            if not self._scene_is_new:
                self._scene_is_new = True
                self._wake()

    def show_first(self, scene: Scene) -> None:
        """Also waits a moment until it is sent, or the caller's next work would hold up the link's thread."""
        self.show(scene)
        if self._session is not None:
            self._sent.wait(_MOST_WAIT_FOR_SENDING_S)

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            self._wake()
        if self._thread is None:
            self._disconnect()
        elif self._thread is not threading.current_thread():
            self._thread.join()

    def step(self) -> list[BoardEvent]:
        """What the link's thread does over and over, for a caller that keeps the time itself."""
        if self._session is None and self._clock() < self._retry_at:
            return []
        try:
            self._session = self._session or self._connect()
            events = self._exchange(self._session)
        except LinkError as error:
            self._disconnect()
            self._retry_at = self._clock() + RETRY_S
            events = [] if self._told == Lost(str(error)) else [Lost(str(error))]
        self._told = events[-1] if events else self._told
        return events

    def _run(self, listener: Callable[[BoardEvent], None]) -> None:
        try:
            while not self._closing.is_set():
                for event in self.step():
                    listener(event)
                if self._session is None:
                    self._closing.wait(RETRY_S)
        finally:
            self._disconnect()

    def _connect(self) -> Session:
        """A new session, on the port that `open` left open if there is one."""
        port = self._serial or self._port.open()
        with self._lock:
            self._serial = port
            self._scene_is_new = True
        return Session(self._board, has_answered=self._has_answered)

    def _exchange(self, session: Session) -> list[BoardEvent]:
        """Sends what is due, then waits a moment for the board."""
        with self._lock:
            scene = self._scene if self._scene_is_new else None
            self._scene_is_new = False
        if scene is not None:
            session.show(scene)
        session.keep_time(self._clock())
        if session.silent_beats > MOST_SILENT_BEATS:
            raise LinkError(self._silence_reason())
        port = self._serial
        assert port is not None
        try:
            if outgoing := session.outgoing():
                port.write(outgoing)
            with self._lock:
                if not self._scene_is_new:
                    self._sent.set()
            data = port.read(port.in_waiting or 1)
        except serial.SerialTimeoutException:
            raise LinkError(self._silence_reason()) from None
        except OSError:
            raise LinkError(self._port.unplugged_reason) from None
        events = session.receive(data)
        self._board, self._has_answered = session.board, session.has_answered
        return events

    def _silence_reason(self) -> str:
        return (
            f"Nothing on {self._port.name} answers as a Hushboard. "
            "Unplug the Pico and plug it in again, with none of the board's buttons held. "
            f"If that does not help, or it has no Hushboard firmware yet, {install_advice(self._board)}."
        )

    def _wake(self) -> None:
        # Without this, which pyserial's network ports lack, the read ends by its short time-out.
        if self._serial is not None and hasattr(self._serial, "cancel_read"):
            self._serial.cancel_read()

    def _disconnect(self) -> None:
        with self._lock:
            port, self._serial, self._session = self._serial, None, None
        if port is not None:
            port.close()
