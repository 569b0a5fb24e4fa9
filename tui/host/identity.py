"""Who a hosted connection is: the holder of a key, or a guest with a rejoin code."""

import hashlib
import secrets

_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # nothing that is easily misread
_REJOIN_LENGTH, _TABLE_LENGTH = 16, 6


def _code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def new_table_code() -> str:
    return _code(_TABLE_LENGTH)


def new_rejoin_code() -> str:
    """80 random bits. The host keeps only their hash."""
    code = _code(_REJOIN_LENGTH)
    return "-".join(code[at : at + 4] for at in range(0, _REJOIN_LENGTH, 4))


def key_identity(fingerprint: str) -> str:
    return f"key-{_digest(fingerprint)}"


def guest_identity(code: str) -> str | None:
    letters = code.upper().replace("-", "").replace(" ", "")
    well_formed = len(letters) == _REJOIN_LENGTH and set(letters) <= set(_ALPHABET)
    return f"guest-{_digest(letters)}" if well_formed else None
