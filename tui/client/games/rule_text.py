"""A game's rules, from Markdown to lines that any face can show."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from whomp.tui.client.lines import Line, Span, cell, cells, line, text_of, width_of

_ROLES = {"code_inline": "accent", "strong": "bold", "em": "bold", "heading": "title", "th": "dim"}


def rule_lines(markdown: str) -> list[Line]:
    """Return a line for each paragraph, item and row. What leads an item or a row is a `key`."""
    tree, lines = SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown)), list[Line]()
    for block in tree.children:
        if block.type == "table":
            lines += _table([row for part in block.children for row in part.children])
        elif block.type.endswith("_list"):
            marks = [f"{item.info}. " if item.info else "• " for item in block.children]
            pairs = zip(marks, block.children, strict=True)
            lines += [cells(Span(mark, "key", speech=""), _spans(item)) for mark, item in pairs]
        else:
            lines.append(_spans(block))
        lines.append([])
    return lines


def _spans(node: SyntaxTreeNode, role: str = "") -> Line:
    role = _ROLES.get(node.type, role)
    if node.children:
        return line(*(_spans(child, role) for child in node.children))
    return [Span(" " if node.type == "softbreak" else node.content, role)]


def _table(rows: Sequence[SyntaxTreeNode]) -> list[Line]:
    table = [[_spans(each) for each in row.children] for row in rows]
    widths = [max(map(width_of, column)) + 2 for column in zip(*table, strict=True)]
    lines = []
    for *first, last in table:
        texts = zip(map(text_of, first), widths, strict=False)
        leads = (Span(cell(text, width), "key", speech=f"{text}: ") for text, width in texts)
        lines.append(cells(*leads, last))
    return lines
