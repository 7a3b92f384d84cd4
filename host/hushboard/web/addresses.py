"""Where this machine can be reached, found by listing its interfaces and never by connecting anywhere."""

import errno
import ipaddress
import socket
from collections.abc import Iterable

import ifaddr
import segno

from hushboard.errors import UserError

# Adapters that lead to containers, virtual machines or a VPN, and so not to a phone in the same room.
_UNLIKELY = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtual",
    "hyper-v",
    "tun",
    "tap",
    "wg",
    "tailscale",
)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is in use. Stop what is using it, or pick another with --port."
            ) from None
        if error.errno == errno.EACCES:
            raise UserError(
                f"Port {port} is not open to this user. Pick one above 1023 with --port."
            ) from None
        raise UserError(
            f"Cannot listen on {host!r}. Give --host one of this machine's addresses, or leave it out."
        ) from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The likeliest to be shared with a phone first."""
    ranked = []
    for adapter in adapters:
        unlikely = any(word in adapter.nice_name.lower() for word in _UNLIKELY)
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                ranked.append(
                    (unlikely, not address.is_private, not str(address).startswith("192.168."), str(address))
                )
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def site(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_site(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens there."""
    loopback = "::1" if ":" in host else "127.0.0.1"
    return site(loopback if ipaddress.ip_address(host).is_unspecified else host, port)


def reachable_sites(host: str, port: int) -> list[str]:
    """Empty if no other device can reach a server that listens there."""
    if is_loopback(host):
        return []
    hosts = network_addresses(ifaddr.get_adapters()) if ipaddress.ip_address(host).is_unspecified else [host]
    return [site(each, port) for each in hosts]


def invitation(sites: list[str], local_site: str, code: str) -> dict[str, object]:
    # After the #, the code is never sent in a request, so no proxy or log sees it.
    links = [f"{each}/join#{code}" for each in sites or [local_site]]
    return {
        "code": code,
        "reachable": bool(sites),
        "links": [
            {"url": link, "qr": segno.make(link).svg_data_uri(border=2, light="#fff")} for link in links
        ],
    }
