"""Where a room can be reached, and which requests are really meant for it."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from hexnb.engine.errors import HexnbError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Adapters that lead to containers, virtual machines and tunnels, and not to the classroom.
_VIRTUAL = "docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale"


@dataclass(frozen=True)
class Address:
    """`base` starts every link. `url` is that of a proxy in front of the room, if it has one."""

    base: str
    lan: bool
    url: str | None

    def admits(self, host: str, origin: str | None) -> bool:
        """Refuse another site's page, and a name that someone has pointed at this machine."""
        proxy = urlsplit(self.url or f"http://{LOOPBACK}")
        pages = {f"http://{host}", *([f"{proxy.scheme}://{proxy.netloc}"] if self.url else [])}
        if origin is not None and origin.lower() not in map(str.lower, pages):
            return False
        machine = socket.gethostname().lower()
        local = (machine, f"{machine.partition('.')[0]}.local") if self.lan else ()
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            # Nobody can point a number elsewhere, as they can a name.
            return (
                name in ("localhost", proxy.hostname, *local)
                or ip_address(name).is_loopback
                or self.lan
            )
        return False


def checked_url(url: object) -> str | None:
    """Check the public address of a proxy."""
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url if isinstance(url, str) else "")
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and not (parts.query or parts.fragment)
        ):
            usual = {"http": ":80", "https": ":443"}[parts.scheme]
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}{parts.path.rstrip('/')}"
    raise HexnbError(f"url must be an address like 'https://example.org/games', not {url!r}.")


def lan_address() -> str:
    """Find this machine's address on the network that it is likeliest to share with its guests."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), not number.is_private, str(number))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
        for number in [ip_address(address.address)]
        if not (number.is_loopback or number.is_link_local)
    ]
    if not found:
        raise HexnbError("This machine is on no network, so nobody else could reach it.")
    return min(found, key=lambda each: each[:2])[2]


@lru_cache(maxsize=64)
def code_of(link: str) -> str:
    """Draw a link as a QR code, for an image's `src`."""
    import segno

    return segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)
