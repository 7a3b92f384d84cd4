"""Keeping other sites out: who is answered, and what a browser is told to allow our pages."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' ws:; frame-ancestors 'none'; "
        # The last has the browser refuse any string as markup, even in a game's own panels.
        "base-uri 'none'; form-action 'self'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Checked again on each load, so that a phone never runs an old page against a new host.
    "Cache-Control": "no-cache",
}


class OwnPagesOnly:
    """The host's own browser is trusted, so no other site that it has open may speak through it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if self._is_own(Headers(scope=scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            text = "Open Hushboard by one of the addresses that `hushboard play` printed."
            await PlainTextResponse(text, status_code=403)(scope, receive, send)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        if headers.get("origin", f"http://{host}") != f"http://{host}" or "@" in host:
            return False
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Another site can point its own name at this machine, but it cannot be an address.
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
