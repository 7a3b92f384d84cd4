"""Wiring a board, a table and the web server together."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hushboard.board import BoardEvent
from hushboard.cli.browser import open_browser
from hushboard.cli.data import data_folder
from hushboard.cli.hosting.chosen_board import OpenBoard, chosen_board
from hushboard.cli.hosting.welcome import print_ways_in, warn, welcome
from hushboard.engine.match import Match
from hushboard.table.bots.process import BotProcess
from hushboard.table.door.door_file import refuse_if_in_use
from hushboard.table.lobby import Wishes
from hushboard.table.saves import SaveError
from hushboard.table.table import Table
from hushboard.web import addresses
from hushboard.web.server import serve

LOOK_FOR_NETWORK_S = 3.0


def host_table(wished: Wishes, board_choice: str, host: str, port: int, data: Path | None) -> None:
    data = data_folder(data)
    refuse_if_in_use(data)
    with suppress(KeyboardInterrupt), _hosting(board_choice, host, port, data) as (board, listener):
        asyncio.run(_run(wished, board, listener, data))


def host_replay(match: Match, board_choice: str, host: str, port: int, data: Path | None) -> None:
    """The table gets a folder of its own, so that it can run beside a `play` on the same data."""
    match.replay()  # A game that has none is refused before anything starts.
    with (
        suppress(KeyboardInterrupt),
        _hosting(board_choice, host, port, data_folder(data)) as (board, listener),
        TemporaryDirectory(prefix="hushboard-") as scratch,
    ):
        asyncio.run(_run(Wishes(), board, listener, Path(scratch), match))


@contextmanager
def _hosting(
    board_choice: str, host: str, port: int, data: Path
) -> Iterator[tuple[OpenBoard | None, socket.socket]]:
    # The server passes on the signal that stopped it. Either one should unwind these contexts.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        # So should a closed terminal, or a strip would stay lit.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with addresses.listen(host, port) as listener, chosen_board(board_choice, data) as board:
        yield board, listener


async def _run(
    wished: Wishes,
    board: OpenBoard | None,
    listener: socket.socket,
    data: Path,
    replayed: Match | None = None,
) -> None:
    loop = asyncio.get_running_loop()
    table = Table(data, loop, board.port if board else None, wished, BotProcess(loop))
    with closing(table), ExitStack() as stack:
        host, port = listener.getsockname()[:2]
        own_site = addresses.own_site(host, port)
        sites = addresses.reachable_sites(host, port)
        table.invitation = addresses.invitation(sites, own_site, table.door.join_code)
        if replayed:
            table.replay_only(replayed)
        if board:
            heard = asyncio.Event()

            def pass_on(event: BoardEvent) -> None:
                loop.call_soon_threadsafe(table.feel, event)
                loop.call_soon_threadsafe(heard.set)

            board.link.start(pass_on)
            # Closed while the loop still runs, so that no event is sent to a dead one.
            stack.callback(board.link.close)
            if table.lobby.shelf.interrupted:
                # Or the game would take the board's greeting for a replug, and doubt every piece.
                await heard.wait()
        try:
            table.carry_on()
        except SaveError as error:
            warn(str(error))
        welcome(table, board.description if board else None, own_site, sites, data)
        open_browser(own_site)
        # Otherwise a full collection walks every imported module, and holds up the lights while it does.
        gc.freeze()
        if not (sites or addresses.is_loopback(host)):
            stack.callback(asyncio.create_task(invite_once_on_a_network(table, host, port)).cancel)
        await serve(table, listener)


async def invite_once_on_a_network(table: Table, host: str, port: int) -> None:
    """A Pi may start before its Wi-Fi does, and nobody is there to start it again."""
    while not (sites := addresses.reachable_sites(host, port)):
        await asyncio.sleep(LOOK_FOR_NETWORK_S)
    own_site = addresses.own_site(host, port)
    table.invitation = addresses.invitation(sites, own_site, table.door.join_code)
    print_ways_in(table, own_site, sites)
