"""A page in sentences, and what a typed number or word then does on it."""

from collections.abc import Sequence
from functools import partial

from whomp.core.spelling import find_choice, read_choice
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.record import Profile, record_rows
from whomp.tui.client.lines import Line, line, listed, paragraph, spoken
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import (
    Field,
    Form,
    Listing,
    Menu,
    Page,
    PageAction,
    QrCode,
    Question,
)
from whomp.tui.protocol.errors import Refused

_MOST_ROWS, _MOST_HISTORY = 20, 20
_KEYS_IN_WORDS = {"yes": "y", "no": "n"}


class SpokenPage:
    """A page as it was when it was said, so that its numbers keep their meaning."""

    def __init__(self, client: Client, page: Page) -> None:
        self._client, self._page, self._choices = client, page, self._numbered(page)
        self._rows_said = _MOST_ROWS if isinstance(page, Listing) else len(self._choices)

    def _numbered(self, page: Page) -> list[PageAction]:
        if isinstance(page, Listing):
            return [self._row(page, row.cells, row.actions) for row in page.rows]
        if isinstance(page, Form):
            rows = (each for row in page.rows for each in (row, getattr(row, "beside", None)))
            return [self._field(row) if isinstance(row, Field) else row for row in rows if row]
        return list(page.entries) if isinstance(page, Menu) else []

    def _row(
        self, page: Listing, cells: Sequence[str], actions: Sequence[PageAction]
    ) -> PageAction:
        headings = [heading.strip().lower() for heading in page.headings[2:]]
        named = [*cells[:2], *map("{} {}".format, headings, cells[2:])] if headings else cells
        label = ", ".join(" ".join(text.split()) for text in named if text)
        return PageAction(label, actions[0].run, others=actions[1:])

    def _field(self, field: Field) -> PageAction:
        title, options = spoken(field.label).strip(), field.options or {}

        async def ask() -> None:
            if entries := [
                PageAction(options[value], partial(field.set, value)) for value in options
            ]:
                self._client.offer(title, entries, field.help)
            else:
                self._client.ask(title, field.set, field.limit, field.help)

        return PageAction(
            f"{title}: {options.get(field.value, field.value) or field.placeholder}", ask
        )

    def lines(self) -> list[Line]:
        page = self._page
        said = [_with_note(page.title, page.remark), *figure_in_words(page.figure)]
        said += () if isinstance(page, Listing | Form) else page.text
        if isinstance(page, Question):
            if page.history is not None:
                return list(page.history[-_MOST_HISTORY:])
            return [*said, line("Type it, or an empty line to cancel.")]
        said += self._choice_lines(0)
        said += page.text if isinstance(page, Listing | Form) else ()
        for title, lines in page.boxes.items() if isinstance(page, Listing) else ():
            said += [line(f"{title}:"), *lines[-_MOST_HISTORY // 4 :]]
        others = dict.fromkeys(each.word for choice in self._choices for each in choice.others)
        for words, how in ((others, " and a number"), ([each.label for each in page.actions], "")):
            if words:
                said.append(line("You may type ", listed([*map(line, words)], word="or"), how, "."))
        return said

    def _choice_lines(self, start: int) -> list[Line]:
        said, number = [], 0
        for choice in self._choices[: self._rows_said]:
            number += choice.run is not None
            label = f"{number}. {choice.label}" if choice.run else choice.label
            said.append(line(_with_note(label, choice.note), choice.help and f". {choice.help}"))
        return said[start:] + paragraph("Type more for the rest." * self.has_more)

    def action_for(self, word: str, rest: str) -> PageAction | None:
        """What `word` does on this page, or None if it means nothing here."""
        if word.isdecimal() and len(word) < 5:
            return self._number(word)
        page, choices = self._page, self._choices
        if rest.isdecimal() and any(each.word == word for c in choices for each in c.others):
            return next((each for each in self._number(rest).others if each.word == word), None)
        buttons = (
            [r for r in page.rows if isinstance(r, PageAction)] if isinstance(page, Form) else []
        )
        named = (each for each in (*page.actions, *buttons) if each.word == word and each.run)
        keyed = (each for each in choices if each.key == _KEYS_IN_WORDS.get(word))
        return next(named, None) or next(keyed, None)

    @property
    def has_more(self) -> bool:
        return self._rows_said < len(self._choices)

    async def say_more(self, opened: Opened) -> list[Line]:
        start, self._rows_said = self._rows_said, self._rows_said + _MOST_ROWS
        if not self.has_more and isinstance(opened.page, Listing) and opened.page.more:
            await self._client.perform(opened.page.more)
            self._choices += self._numbered(opened.page)[len(self._choices) :]
        return self._choice_lines(start)

    def _number(self, text: str) -> PageAction:
        usable = [choice for choice in self._choices if choice.run]
        if not 1 <= int(text[:5]) <= len(usable):
            raise Refused(f"there is no choice {text}; a number chooses from a list just given")
        return usable[int(text) - 1]

    def choice_named(self, text: str) -> PageAction:
        """The choice that `text`, typed after the command that listed it, stands for."""
        if action := self.action_for(text.casefold(), ""):
            return action
        by_label = {choice.label: choice for choice in self._choices if choice.run}
        partly = [label for label in by_label if text.casefold() in label.casefold()]
        label = find_choice(text, by_label) or (partly[0] if len(partly) == 1 else None)
        return by_label[label or read_choice("choice", text, by_label)]


def _with_note(label: str, note: Line) -> Line:
    return line(label, ": " if label and spoken(note).strip() else "", note)


def figure_in_words(figure: object) -> list[Line]:
    if isinstance(figure, Ending):
        return [*figure.facts_in_full(), *map(line, figure.solo_result())]
    if isinstance(figure, QrCode):
        return [] if figure.is_to_share else list(figure.caption)
    if isinstance(figure, Profile):
        pairs = zip(figure.records, figure.practice, strict=True)
        return [said for pair in pairs for said in record_rows(*pair)]
    if isinstance(figure, Presenter):
        log = Log(figure)
        turns = range(max(0, log.turns - figure.scene.game.players), log.turns + 1)
        return [said for turn in turns for said in log.turn(turn, detail=True)]
    return []
