"""Capital letters three rows tall, for the title and for big moments."""

from whomp.tui.client.lines import Line, Span

_FONT = {
    "A": ("▄▀▀▄", "█▀▀█", "▀  ▀"),
    "C": ("▄▀▀▀", "█   ", " ▀▀▀"),
    "D": ("█▀▀▄", "█  █", "▀▀▀ "),
    "E": ("█▀▀▀", "█▀▀ ", "▀▀▀▀"),
    "F": ("█▀▀▀", "█▀▀ ", "▀   "),
    "G": ("▄▀▀▀", "█ ▀█", " ▀▀▀"),
    "H": ("█  █", "█▀▀█", "▀  ▀"),
    "I": ("▀█▀", " █ ", "▀▀▀"),
    "L": ("█  ", "█  ", "▀▀▀"),
    "M": ("█▄ ▄█", "█ ▀ █", "▀   ▀"),
    "N": ("█▄ █", "█ ▀█", "▀  ▀"),
    "O": ("▄▀▀▄", "█  █", " ▀▀ "),
    "P": ("█▀▀▄", "█▀▀ ", "▀   "),
    "R": ("█▀▀▄", "█▀█ ", "▀  ▀"),
    "T": ("▀▀█▀▀", "  █  ", "  ▀  "),
    "V": ("█   █", "▀▄ ▄▀", "  ▀  "),
    "W": ("█   █", "█▄▀▄█", "▀   ▀"),
    "Y": ("▀▄ ▄▀", "  █  ", "  ▀  "),
    "!": ("█", "▀", "▀"),
    " ": ("  ", "  ", "  "),
}


def big_letters(word: Line, blocks: bool) -> list[Line]:
    """Return `word` in three rows: big, or only spaced out if `blocks` or a letter is lacking."""
    letters = [(char, span.role) for span in word for char in span.text.upper()]
    if not (blocks and all(char in _FONT for char, _ in letters)):
        return [[], [Span(f" {char}", role) for char, role in letters], []]
    return [[Span(f" {_FONT[char][row]}", role) for char, role in letters] for row in range(3)]
