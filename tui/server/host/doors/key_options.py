"""One line of an authorized_keys file. Each option on it is enforced, or the line is refused."""

import contextlib
import ipaddress
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from math import inf

import asyncssh

from whomp.core.text import sanitized

_OPTION = r'([\w-]+)(?:="((?:[^"\\]|\\.)*+)")?'
_OPTIONS_THEN_KEY = re.compile(rf"(?P<options>{_OPTION}(?:,{_OPTION})*)[ \t]+(?P<key>.+)")
_ADDRESS_PATTERN = re.compile(r"[0-9.*?]+|[0-9a-f.*?]*:[0-9a-f:.*?]*")
_EXPIRY = re.compile(
    r"([0-9]{4})([0-9]{2})([0-9]{2})(?:([0-9]{2})([0-9]{2})([0-9]{2})?)?(Z)?", re.I
)
_FEATURES = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
# These allow or narrow what the gateway gives to nobody, so they always hold.
_ALWAYS_MET = {
    *_FEATURES,
    *(f"no-{feature}" for feature in _FEATURES),
    *("permitopen", "permitlisten", "tunnel"),
}


class RefusedLine(Exception):
    """A line that admits nobody. The message says why."""


@dataclass(frozen=True)
class AllowedKey:
    key: asyncssh.SSHKey
    expires: float = inf  # Unix time
    sources: tuple[tuple[str, ...], ...] = ()  # the patterns of each from=

    def objection(self, address: str, now: float) -> str | None:
        """Why this key may not be used from `address` at that time, or None."""
        if now >= self.expires:
            return "it has expired"
        if not all(_is_listed(address, patterns) for patterns in self.sources):
            return "it is not for that address"
        return None


def read_line(line: str) -> AllowedKey:
    """Parse one line into its key and restrictions. Raises `RefusedLine`."""
    if key := _read_key(line):
        return AllowedKey(key)
    parts = _OPTIONS_THEN_KEY.fullmatch(line)
    if not parts or not (key := _read_key(parts["key"])):
        raise RefusedLine("it is not a public key, or its options are malformed")
    expires, sources, terminal = inf, [], True
    for typed, value in re.findall(_OPTION, parts["options"]):
        match name := typed.lower():
            case "expiry-time":
                expires = min(expires, _read_expiry(value))
            case "from":
                sources.append(_read_sources(value))
            case "restrict" | "no-pty" | "pty":
                terminal = name == "pty"
            case _ if name not in _ALWAYS_MET:
                raise RefusedLine(f"Whomp cannot enforce the option {sanitized(typed, 40)}")
    if not terminal:
        raise RefusedLine("it forbids a terminal, which the game needs; add the option pty")
    return AllowedKey(key, expires, tuple(sources))


def _read_key(text: str) -> asyncssh.SSHKey | None:
    try:
        # Without its comment, which need not be ASCII.
        return asyncssh.import_public_key(" ".join(text.split()[:2]))
    except (ValueError, OverflowError):
        return None


def _read_expiry(value: str) -> float:
    if parts := _EXPIRY.fullmatch(value):
        year, month, day, hour, minute, second = (int(part or 0) for part in parts.groups()[:6])
        with contextlib.suppress(ValueError, OverflowError):
            zone = UTC if parts[7] else None
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
    raise RefusedLine('expiry-time must be like "20301231" or "203012311800Z"')


def _read_sources(value: str) -> tuple[str, ...]:
    patterns = tuple(pattern.strip().lower() for pattern in value.split(","))
    for pattern in patterns:
        bare = pattern.removeprefix("!")
        if _network(bare) is None and not _ADDRESS_PATTERN.fullmatch(bare):
            raise RefusedLine(f"from= takes addresses, and {sanitized(bare, 60)!r} is not one")
    return patterns


def _network(pattern: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network | None:
    try:
        return ipaddress.ip_network(pattern)
    except ValueError:
        return None


def _is_listed(address: str, patterns: tuple[str, ...]) -> bool:
    """Whether it matches one of the patterns, and none of those that start with "!"."""
    address = address.partition("%")[0]  # an IPv6 address may name its interface

    def matches(pattern: str) -> bool:
        network = _network(pattern)
        if network:
            return ipaddress.ip_address(address) in network
        return fnmatchcase(address, pattern)

    hits = [pattern for pattern in patterns if matches(pattern.removeprefix("!"))]
    return bool(hits) and not any(pattern.startswith("!") for pattern in hits)
