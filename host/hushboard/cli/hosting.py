"""Wiring a board, a table and the web server together."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console

from hushboard.board import BoardEvent, Link, LinkError, find_pico
from hushboard.board.raspberry_pi import strip_gpio, strip_on_pi
from hushboard.cli.data import data_folder, maps_folder, saved_wiring
from hushboard.engine.catalogue import AnyRules, find_game, find_map, games, make_setup, map_path
from hushboard.engine.match import Match
from hushboard.grid.maps import read_draft
from hushboard.table.bots.process import BotProcess
from hushboard.table.door.door_file import refuse_if_in_use
from hushboard.table.lobby import Wishes
from hushboard.table.saves import SaveError
from hushboard.table.table import Table
from hushboard.table.tabletop import BoardPort
from hushboard.virtual import VirtualBoard
from hushboard.web import addresses
from hushboard.web.server import serve
from hushboard.wiring import preset

VIRTUAL_PRESET = "full"
STRIP_PRESET = "starter"
LOOK_FOR_NETWORK_S = 3.0


class _Board(NamedTuple):
    link: Link
    port: BoardPort
    description: str


def wishes(
    game: str | None, map_name: str | None, options: dict[str, str], data: Path | None = None
) -> Wishes:
    """Checked now, so that a mistake is reported before anything starts."""
    if not (game or map_name or options):
        return Wishes()
    rules = find_game(game) if game else _game_meant(map_name, options, maps_folder(data))
    game_map = find_map(rules, map_name, maps_folder(data))
    make_setup(rules, None, game_map, options, data_folder(data))
    return Wishes(rules.name, game_map if map_name else None, options)


def _game_meant(map_name: str | None, options: dict[str, str], folder: Path) -> AnyRules:
    """The first of those that the map and the options suit best."""
    tables = read_draft(map_path(map_name, folder)).tables if map_name else {}
    return max(
        games().values(),
        key=lambda rules: (rules.name in tables, len(options.keys() & {*rules.options, *rules.files})),
    )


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
) -> Iterator[tuple[_Board | None, socket.socket]]:
    # The server passes on the signal that stopped it. Either one should unwind these contexts.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        # So should a closed terminal, or a strip would stay lit.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with addresses.listen(host, port) as listener, _board(board_choice, data) as board:
        yield board, listener


@contextmanager
def _board(choice: str, data: Path) -> Iterator[_Board | None]:
    if choice == "none":
        yield None
        return
    wiring = saved_wiring(data)
    with ExitStack() as stack:
        virtual = None
        if (gpio := strip_gpio(choice)) is not None:
            wiring = wiring or preset(STRIP_PRESET)
            strip = stack.enter_context(closing(strip_on_pi(gpio, wiring, _warn)))
            virtual = stack.enter_context(VirtualBoard(wiring, on_frame=strip.show))
            port, where = virtual.port, f"lights only, a strip on GPIO {gpio}"
        elif pico := find_pico() if choice == "auto" else None if choice == "virtual" else choice:
            port, where = pico, f"a Pico on {pico}"
        else:
            wiring = wiring or preset(VIRTUAL_PRESET)
            virtual = stack.enter_context(VirtualBoard(wiring))
            port, where = virtual.port, "virtual, as no Pico is plugged in" if choice == "auto" else "virtual"
        link = stack.enter_context(closing(Link(port, wiring)))
        try:
            wiring = link.open()
        except LinkError as error:
            raise LinkError(
                f"{error}\nTo find the cause, run `hushboard board doctor`. "
                "To play without it, add --board virtual."
            ) from None
        size = f"{wiring.preset}, {wiring.width}×{wiring.height}"
        board_port = BoardPort(wiring.width, wiring.height, link.show_first, virtual, wiring.masked)
        yield _Board(link, board_port, f"{where} ({size})")


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


async def _run(
    wished: Wishes, board: _Board | None, listener: socket.socket, data: Path, replayed: Match | None = None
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
            _warn(str(error))
        _welcome(table, board, own_site, sites, data)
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
    _print_ways_in(table, own_site, sites)


def open_browser(url: str) -> None:
    """Only when run from a terminal."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        threading.Thread(target=_open_browser, args=(url,), daemon=True).start()


def _open_browser(url: str) -> None:
    # A text-mode browser, which is all that a headless Pi has, would take over the terminal.
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if "BROWSER" in os.environ or type(browser) not in (webbrowser.GenericBrowser, webbrowser.Elinks):
            browser.open(url)


def _console() -> Console:
    return Console(highlight=False, markup=False, soft_wrap=True)


def _print_ways_in(table: Table, own_site: str, sites: list[str]) -> None:
    console = _console()
    console.print(f"Phones:       {(sites or [own_site])[0]}/join  (code {table.door.join_code})")
    if sites:
        console.print(f"Other screen: {sites[0]}/  (pairing code {table.door.pairing_code})")


def _welcome(table: Table, board: _Board | None, own_site: str, sites: list[str], data: Path) -> None:
    console = _console()
    console.print(f"Table screen: {own_site}/", style="bold")
    _print_ways_in(table, own_site, sites)
    console.print(f"Board:        {board.description if board else 'none; play on the screens'}")
    if table.tabletop.playback and not table.match:
        console.print("Press Play on the table screen, or Confirm on the board. Press Ctrl-C to stop.")
        return
    console.print(f"Saved games:  {data}")
    if match := table.match:
        console.print(f"Resumed:      {match.rules.title} on {match.setup.map.name}, where it was cut off.")
    elif table.lobby.shelf.unfinished:
        game = table.lobby.shelf.unfinished[0]
        console.print(
            f"Unfinished:   {game.title} on {game.map}, round {game.round}. Resume it on the table screen."
        )
    for problem in table.lobby.shelf.unreadable:
        _warn(problem)
    console.print("Press Ctrl-C to stop. Every move is already saved.")
