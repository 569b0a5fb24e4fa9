"""Turning a file that someone saved into text."""

import codecs

from whomp.core.errors import UnreadableText

# Left to choose among all that it knows, chardet takes short Western texts for rare code pages.
_LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in (*range(1250, 1259), 850, 866, 874, 932, 949)),
    *("iso8859-2", "koi8-r", "koi8-u", "big5", "gb18030", "euc-jp"),
)


def guess_encoding(raw: bytes) -> str:
    if raw.isascii() and b"\0" not in raw:
        return "ascii"
    import chardet  # takes a tenth of a second, which only those who bring a file should pay

    guess = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_LIKELY)
    return codecs.lookup(guess["encoding"] or "utf-8").name  # None: it does not look like text


def decode_text(raw: bytes, encoding: str) -> str:
    """`raw` as text, with every line ending in "\\n". Raises `UnreadableText`."""
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise UnreadableText(f"this is not {encoding} text", line) from None
    except (LookupError, ValueError):
        raise UnreadableText(
            f"there is no encoding {encoding[:40]!r}; try utf-8, cp1252, cp1251 or shift_jis"
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
