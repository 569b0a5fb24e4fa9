"""The rules and the keys, as a text to read in the app."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from whomp.tui.games.presenter import Presenter
from whomp.tui.lines import Keys, Line, Span, beside, cell, dim, fit, line, width_of, wrap
from whomp.tui.widgets.dialogs import Reader

_ROLES = {"strong": "bold", "code_inline": "accent"}


def _inline(node: SyntaxTreeNode, role: str = "") -> Line:
    role = _ROLES.get(node.type, role)
    if node.children:
        return [span for child in node.children for span in _inline(child, role)]
    return [Span(" " if node.type == "softbreak" else node.content, role)]


def _table(node: SyntaxTreeNode, width: int) -> list[Line]:
    rows = [
        [_inline(entry) for entry in row.children]
        for part in node.children
        for row in part.children
    ]
    widths = [max(width_of(row[column]) for row in rows) + 2 for column in range(len(rows[0]) - 1)]
    lines: list[Line] = []
    for row in rows:
        lead = line(*(fit(entry, room) for entry, room in zip(row, widths, strict=False)))
        lines += beside([lead], wrap(row[-1], width - sum(widths)), sum(widths))
    return [[dim(span.text) for span in lines[0]], *lines[1:]]


def markdown_lines(text: str, width: int) -> tuple[list[Line], dict[str, int]]:
    """The rows of a text, and the row at which each heading stands."""
    lines: list[Line] = []
    headings = {}
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children:
        if node.type == "heading":
            title = _inline(node)[0].text
            headings[title] = len(lines)
            lines.append([Span(title, "title")])
            continue
        if node.type == "table":
            lines += _table(node, width)
        elif node.type == "bullet_list":
            lines += [
                row for item in node.children for row in wrap(line("• ", _inline(item)), width, 2)
            ]
        else:
            lines += wrap(_inline(node), width)
        lines.append([])
    return lines[:-1], headings


def key_lines(keys: Keys, width: int) -> list[Line]:
    return [
        row
        for key, meaning in keys
        for row in wrap(line(Span(cell(key, 15), "key"), meaning), width, 15)
    ]


def rules_reader(presenter: type[Presenter[Any]], topic: str = "") -> Reader:
    def text(width: int) -> tuple[list[Line], int]:
        lines, headings = markdown_lines(presenter.rules_file.read_text("utf-8"), width)
        return lines, headings.get(topic, 0)

    return Reader("Rules", text)


class Help(Reader):
    """The rule that applies now, then every key. `r` turns to the whole of the rules."""

    def __init__(self, presenter: Presenter[Any], keys: Keys, keys_first: bool) -> None:
        super().__init__("Help", self._overview, [("r", "all the rules")])
        self._presenter, self._all_keys, self._keys_first = presenter, keys, keys_first

    def _overview(self, width: int) -> tuple[list[Line], int]:
        lines, headings = markdown_lines(self._presenter.rules_file.read_text("utf-8"), width)
        start = headings[self._presenter.topic()]
        stop = min((row for row in headings.values() if row > start), default=None)
        game = self._presenter.scene.game
        changed = [
            f"{r.key}={game.rules[r.key]}"
            for r in game.house_rules
            if game.rules[r.key] != r.words[0]
        ]
        house = [*wrap(line(Span("House rules here: ", "bold"), ", ".join(changed)), width), []]
        keys = [[Span("Keys", "title")], *key_lines(self._all_keys, width)]
        rules = [*lines[start:stop], *house * bool(changed)]
        return [*keys, [], *rules] if self._keys_first else [*rules, *keys], 0

    async def press(self, key: str) -> None:
        if key == "r":
            rules = rules_reader(type(self._presenter), self._presenter.topic())
            super().__init__(rules.title, rules._text)
        await super().press(key)
