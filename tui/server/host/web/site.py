"""Where the browser's door is, and what a request to it may be believed about."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from yarl import URL

from whomp.core.errors import SetupError
from whomp.tui.server.policy.addresses import is_loopback

_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Site:
    host: str
    port: int
    url: str = ""  # as friends open it, if that differs; it ends in a slash
    proxies: Sequence[IPv4Network | IPv6Network] = ()

    def is_proxy(self, address: str) -> bool:
        with contextlib.suppress(ValueError):
            return any(ip_address(address) in proxy for proxy in self.proxies)
        return False

    def client_address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Return the client's address, following X-Forwarded-For only through trusted proxies.

        Each proxy adds its client at the end, so anything before an untrusted hop may be forged.
        """
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        with contextlib.suppress(ValueError):
            while self.is_proxy(peer) and hops:
                peer = str(ip_address(hops.pop().partition("%")[0]))
        return peer

    def is_secure(self, peer: str, headers: Mapping[str, str]) -> bool:
        says_so = headers.get("X-Forwarded-Proto", "").lower() == "https"
        return self.url.startswith("https:") or (says_so and self.is_proxy(peer))

    def is_own_origin(self, peer: str, headers: Mapping[str, str]) -> bool:
        """Whether the page that asks is this site's own."""
        if (origin := _origin_of(headers.get("Origin", ""))) is None:
            return False
        scheme, name, _ = origin
        if origin == _origin_of(self.url):
            return True
        # Any site can point its own name at the loopback address.
        may_be_named = is_loopback(name) or self.is_proxy(peer) or not is_loopback(self.host)
        return may_be_named and origin == _origin_of(f"{scheme}://{headers.get('Host', '')}")


def _origin_of(url: str) -> tuple[str, str, int] | None:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _USUAL_PORTS and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or _USUAL_PORTS[parts.scheme]
    return None


def read_url(text: str) -> str:
    """Return the address as a browser spells it, such as with its name in punycode."""
    text = text.strip()
    if _origin_of(text) and not set("?# ") & set(text) and text.isprintable():
        with contextlib.suppress(ValueError):
            return str(URL(text)).rstrip("/") + "/"
    raise SetupError(f"--web-url must be like https://games.example.org/, not {text[:80]!r}")


def read_proxies(texts: Sequence[str]) -> list[IPv4Network | IPv6Network]:
    words = " ".join(texts).replace(",", " ").lower().replace("localhost", "127.0.0.1 ::1")
    try:
        return [ip_network(word, strict=False) for word in words.split()]
    except ValueError:
        given = ", ".join(texts)[:80]
        raise SetupError(f"--web-proxy takes addresses such as 127.0.0.1, not {given!r}") from None
