"""Pure ASCII output: whatever is drawn, one column stays one column."""

import re
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from whomp.core.text import ZERO_WIDTH_JOINER, unaccented

_DRAWN = "─│╭╮╰╯┌┐└┘━┃•·…‹›«»←→↑↓↖↗↘↙★◆▶▸✓×–—−’‘“”▁▂▃▄▅▆▇█▀░▼▲├┤┬┴┼▪ßøØæÆłŁ●✗╌▄"
_PLAIN = '-|++++++++=|*..<><><>^v\\/\\/*+>>=x---\'\'""_..--==#".v^+++++*soOaAlLox._'
_STAND_INS = dict(zip(_DRAWN, _PLAIN, strict=True))
_JOINED = re.compile(f"{ZERO_WIDTH_JOINER}.?")  # Rich counts no column for what is joined on


@lru_cache(maxsize=4096)
def _stand_in(char: str) -> str:
    simple = _STAND_INS.get(char) or unaccented(char)
    width = cell_len(char)
    return simple if simple.isascii() and len(simple) == width else "?" * width


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_stand_in, _JOINED.sub("", segment.text))), segment.style)
            for segment in segments
        ]
