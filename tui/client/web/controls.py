"""The small things that every page is made of: icons, buttons, and the slots of its parts."""

from functools import cache

import htpy as h
from htpy import Attribute, Element, Node
from markupsafe import Markup

from whomp.tui.client.lines import KEY_NAMES
from whomp.tui.client.web.text import html

_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "close": "M6 6l12 12M18 6L6 18",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "more": "M5 11.6v.8M12 11.6v.8M19 11.6v.8",
    "layers": "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
    "whole": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "closer": "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "first": "M6 5v14M18 5l-7 7 7 7",
    "rewind": "M12 5l-7 7 7 7M19 5l-7 7 7 7",
    "play": "M8 5l11 7-11 7z",
    "stop": "M8 5v14M16 5v14",
    "on": "M9 5l7 7-7 7",
    "wind": "M5 5l7 7-7 7M12 5l7 7-7 7",
    "last": "M18 5v14M6 5l7 7-7 7",
}


@cache
def icon(name: str) -> Markup:
    return html(h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_ICONS[name])])


def icon_button(name: str, label: str, **attributes: Attribute) -> Element:
    return h.button(".round", aria_label=label, title=label, **attributes)[icon(name)]


def key_hint(key: str) -> Node:
    """Return a key's name, which shows only where there is a keyboard."""
    return h.kbd(aria_hidden="true")[KEY_NAMES.get(key, key)] if key else None


def slot(element: Element, name: str, **attributes: Attribute) -> Element:
    """Return an element that the page fills with the part of that name."""
    return element(id=name, data_part=True, **attributes)


def alerts_button() -> Element:
    """The page shows it for as long as the browser may still be asked."""
    return icon_button("bell", "Notify me when it is my turn", data_alerts=True)
