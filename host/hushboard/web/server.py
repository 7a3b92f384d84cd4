"""Serving a table, or the map editor alone, until it is stopped."""

import socket

import uvicorn
from starlette.applications import Starlette

from hushboard.table.table import Table
from hushboard.web.app import create_app

# A loaded spreadsheet travels inside an action, a third longer as base64.
LONGEST_MESSAGE = 1024 * 1024


async def serve(table: Table, listener: socket.socket) -> None:
    await serve_app(create_app(table), listener)


async def serve_app(app: Starlette, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LONGEST_MESSAGE,
        lifespan="off",
        log_level="error",
        access_log=False,
        # Who is the host's own browser is judged by the socket, never by a header.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    await uvicorn.Server(config).serve([listener])
