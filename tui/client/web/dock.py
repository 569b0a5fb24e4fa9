"""What is under the map: the question at hand, and the buttons that answer it."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from whomp.tui.client.games.presenter import Panel, Stepper
from whomp.tui.client.lines import ANY_DIGIT, Keys, Line, capitalised, first_fitting
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.web.controls import icon_button, key_hint
from whomp.tui.client.web.text import html, inline, paragraphs

WIDTH = 60  # in characters, for the wording that is chosen by a width
_STATUS_WIDTH = 90
_MAIN_KEYS = "enter", "j"
_OFFERED_ELSEWHERE = "tab", ANY_DIGIT, "c", "q", "v"
# A replay's commands, each with its icon.
TRANSPORT = {
    "first": "first", "back": "rewind", "unstep": "back", "autoplay": "play", "step": "on",
    "forward": "wind", "last": "last",
}  # fmt: skip
_TRANSPORT_KEYS = "left", "right", "up", "down", "space", "[", "]"


def buttons_now(board: BoardSession, panel: Panel | None, asked: Keys) -> Keys:
    """Return the keys that need a button. Enter has none while it would only choose on the map."""
    keys = dict(panel.keys if panel else asked)
    if board.proposed is not None and not panel:
        keys["enter"] = f"{keys['enter']}: {board.scene.land_name(board.proposed)}"
    elif board.choices() and not panel:
        keys.pop("enter", None)
    left_out = *_OFFERED_ELSEWHERE, *(_TRANSPORT_KEYS if "replay" in board.scopes else ())
    return [(key, label) for key, label in keys.items() if key not in left_out]


@lru_cache(maxsize=1024)
def _button(key: str, label: str) -> Markup:
    text = [f"{key} {label}"] if key.isdigit() else [capitalised(label), key_hint(key)]
    kind = "main" if key in _MAIN_KEYS else None
    return html(h.button(class_=kind, data_key=key, data_id=f"{key} {label}")[text])


def _buttons(keys: Keys) -> list[Markup]:
    """The main one is last, under the thumb."""
    return [_button(*each) for each in sorted(keys, key=lambda each: each[0] in _MAIN_KEYS)]


@lru_cache(maxsize=1024)
def _stepper(which: int, stepper: Stepper) -> Markup:
    def button(sign: str, step: int, word: str) -> Node:
        label = f"{word} {stepper.label.lower()}"
        return h.button(data_which=which, data_step=step, aria_label=label)[sign]

    value = h.output(class_={"current": stepper.is_current}, aria_label=stepper.label)
    return html(
        h.div(".stepper")[
            h.p[stepper.label, " ", h.span(".dim")[stepper.note]],
            button("−", -1, "Fewer"),
            value[stepper.value],
            button("+", 1, "More"),
        ]
    )


def panel_html(panel: Panel) -> Node:
    steppers = [_stepper(*each) for each in enumerate(panel.steppers)]
    return h.div(".panel")[
        h.h2[panel.title],
        paragraphs(filter(None, panel.lines)),
        steppers and h.div(".steppers")[steppers],
        paragraphs(filter(None, panel.notes)),
    ]


def _transport(board: BoardSession) -> Node:
    labels = {command.word: command.label for command in board.commands()}
    icons = TRANSPORT | ({"autoplay": "stop"} if board.autoplay_seconds else {})
    buttons = (icon_button(icons[word], labels[word], data_run=word) for word in icons)
    return h.div(".transport")[buttons]


def dock_parts(
    board: BoardSession, panel: Panel | None, prompt: Line, keys: Keys
) -> dict[str, str]:
    status = board.message or ([] if panel else first_fitting(board.status(), _STATUS_WIDTH))
    shortcuts = panel and panel.shortcuts and h.div(".buttons.small")[_buttons(panel.shortcuts)]
    return {
        "status": inline(status),
        "prompt": inline(prompt),
        "badges": inline(board.badges()),
        "panel": html(panel and [panel_html(panel), shortcuts or None]),
        "buttons": "".join([*_buttons(keys), html("replay" in board.scopes and _transport(board))]),
    }
