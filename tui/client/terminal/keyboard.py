"""Reading a letter as the command that was meant, under Caps Lock or another layout."""

from whomp.tui.protocol.errors import Refused

_LATIN, _CYRILLIC = "qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить"
_SAME_KEY = dict(zip(_CYRILLIC, _LATIN, strict=True)) | {"і": "s", "ў": "o"}
# Other languages put the same letters on other keys, and a wrong guess could end a turn.
_LANGUAGES = ("ru", "uk", "be", "kk", "ky", "tt")


def command_letter(letter: str, locale: str) -> str:
    """Return the lower-case Latin letter on the same key. Raises `Refused` if it is not known."""
    small = letter.lower()
    if small.isascii():
        return small
    if locale.startswith(_LANGUAGES) and small in _SAME_KEY:
        return _SAME_KEY[small]
    raise Refused(f"the keys are Latin letters, not {letter}: switch your keyboard layout")
