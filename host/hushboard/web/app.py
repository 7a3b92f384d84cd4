"""The routes: three pages, their files, and one WebSocket."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import FileResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from hushboard.engine.catalogue import games
from hushboard.table.table import Table
from hushboard.web.connection import converse
from hushboard.web.editor.map_shelf import MapShelf
from hushboard.web.editor.route import editor_route
from hushboard.web.own_pages import OwnPagesOnly

STATIC = Path(__file__).parent / "static"


def create_app(table: Table) -> Starlette:
    async def talk(websocket: WebSocket) -> None:
        await converse(websocket, table)

    routes: list[BaseRoute] = [
        Route("/", lambda _: FileResponse(STATIC / "table.html")),
        Route("/join", lambda _: FileResponse(STATIC / "phone.html")),
        WebSocketRoute("/ws", talk),
        editor_route(MapShelf(table.lobby.maps_folder), STATIC / "editor.html", table.door),
    ]
    for name, rules in games().items():
        if rules.panels:
            routes.append(Mount(f"/games/{name}", StaticFiles(directory=rules.panels)))
    return _app(routes)


def create_editor_app(shelf: MapShelf) -> Starlette:
    editor = editor_route(shelf, STATIC / "editor.html", door=None)
    return _app([Route("/", lambda _: RedirectResponse("/edit")), editor])


def _app(routes: list[BaseRoute]) -> Starlette:
    # Windows takes this type from its registry, where it is often wrong, and browsers then refuse modules.
    mimetypes.add_type("text/javascript", ".js")
    files = Mount("/static", StaticFiles(directory=STATIC))
    return Starlette(routes=[*routes, files], middleware=[Middleware(OwnPagesOnly)])
