"""What a terminal can show, going by its environment."""

import locale
import sys
from collections.abc import Mapping

_RICH_TERMINALS = ("256", "kitty", "ghostty", "alacritty", "foot", "wezterm", "contour", "rio")


def detect_colours(environ: Mapping[str, str]) -> str:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term in ("dumb", "vt100", "vt102", "vt220"):
        return "none"
    direct = environ.get("COLORTERM") in ("truecolor", "24bit") or "-direct" in term
    if direct or "WT_SESSION" in environ:
        return "truecolor"
    return "256" if not term or any(name in term for name in _RICH_TERMINALS) else "16"


def locale_name(environ: Mapping[str, str]) -> str:
    # Python turns the C locale into C.UTF-8 by setting LC_CTYPE. Until 3.15 a flag says so.
    if sys.version_info >= (3, 15):
        coerced = environ.get("LC_CTYPE") == "C.UTF-8" and environ.get("LANG") in ("C", "POSIX")
    else:
        asked_for = "PYTHONUTF8" in environ or "utf8" in sys._xoptions
        coerced = bool(sys.flags.utf8_mode) and not asked_for
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    return next((environ[name] for name in names if environ.get(name)), "")


def detect_unicode(environ: Mapping[str, str]) -> bool:
    name = locale_name(environ)
    if "." not in name and name not in ("", "C", "POSIX"):
        name += locale.getencoding()
    return sys.platform == "win32" or "utf8" in name.lower().replace("-", "")
