"""The four kinds of page as HTML, and what their buttons and fields then do."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import count, zip_longest

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from whomp.core.board.files import builtin_map
from whomp.core.errors import WhompError
from whomp.tui.client.games.picture import Picture
from whomp.tui.client.lines import Span, capitalised, ink_role, sentence, width_of
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import (
    Field,
    Form,
    Listing,
    MapFile,
    Menu,
    Page,
    PageAction,
    Question,
    Row,
    Work,
)
from whomp.tui.client.web.controls import alerts_button, icon_button, key_hint
from whomp.tui.client.web.drawing import drawing_of
from whomp.tui.client.web.figures import figure
from whomp.tui.client.web.text import html, inline, paragraphs, unseen
from whomp.tui.protocol.pages import MAX_OFFERED_MAP

_SHORT_LABEL, _SHORT_REMARK, _MOST_SUGGESTIONS = 8, 16, 300
_numbers = count()


@cache
def _world() -> Markup:
    picture = Picture.of_continents(builtin_map())
    return html(drawing_of(picture.board).thumbnail(picture))


def _map_file() -> Node:
    """The page's script posts the file, and then answers the question."""
    optional = {"name": "Field for names", "group": "Field for continents"}
    return h.form(".map-file.footer", data_most=MAX_OFFERED_MAP)[
        h.label[h.span["File"], h.input(type="file", name="file", required=True)],
        (
            h.label[
                h.span[label],
                h.input(name=name, placeholder="optional", maxlength=60, autocapitalize="off"),
            ]
            for name, label in optional.items()
        ),
        h.p(".warn", role="alert"),
        h.button(".main")["Send"],
    ]


class PageView:
    def __init__(self, client: Client, opened: Opened) -> None:
        self._client, self.opened, self._number = client, opened, next(_numbers)
        self._actions: dict[str, PageAction] = {}  # by names that outlast a refresh of the page
        self._offers: dict[str, Work] = {}  # of more actions; unlike those, they close no dialog
        self._fields: dict[str, Field] = {}
        self._error, self._answers = "", 0
        self._html, self._made_for = "", object()

    # What the player does

    async def choose(self, name: str) -> None:
        page = self.opened.page
        if offer := self._offers.get(name):
            await self._client.perform(offer)
        elif action := self._actions.get(name):
            await self._client.choose(self.opened, action)
        elif isinstance(page, Listing) and page.vanished:
            self._client.say(page.vanished)

    async def fill(self, name: str, text: str) -> None:
        """The value of a field with options is the label of one."""
        if (field := self._fields.get(name)) is None:
            return
        if not field.options:
            await self._client.perform(partial(field.set, text.strip()[: field.limit]))
        elif values := [value for value, label in field.options.items() if label == text]:
            await self._client.perform(partial(field.set, values[0]))

    async def answer(self, text: str) -> None:
        """A chat stays open for the next line."""
        question, self._error = self.opened.page, ""
        if not isinstance(question, Question):
            return
        try:
            text = text.strip()[: question.limit]
            if question.history is not None and self.opened.source:
                await question.answer(text)
                self._answers, self.opened.is_stale = self._answers + 1, True
            else:
                await self._client.answer(self.opened, text)
        except WhompError as error:
            self._error = sentence(str(error))

    # What is shown

    def html(self) -> str:
        page = self.opened.page
        if self._made_for != (page, self._error):
            self._made_for = page, self._error
            self._actions, self._offers, self._fields = {}, {}, {}
            self._html = html(self._dialog(page) if page.is_dialog else self._whole(page))
        return self._html

    def _dialog(self, page: Page) -> Node:
        close = icon_button("close", "Close", data_back=True)
        heading = h.div(".heading")[h.h2("#dialog-title")[page.title or "Whomp"], close]
        body = h.div(".body", tabindex="0", role="group", aria_labelledby="dialog-title")
        sheet = h.div(".sheet", role="dialog", aria_modal="true", aria_labelledby="dialog-title")
        return h.div(".shade", data_id=self._number)[
            sheet[heading, body[figure(page.figure), self._body(page)], self._footer(page)]
        ]

    def _whole(self, page: Page) -> Node:
        if isinstance(page, Menu) and page.is_front:
            word = inline(Span(letter, ink_role(seat)) for seat, letter in enumerate(page.title))
            title = h.header[_world(), h.h1(aria_label=page.title)[word]]
            menu = [h.div(".about")[paragraphs(page.text)], self._entries(page.entries)]
            aside = h.div(".buttons")[map(self._button, page.actions)]
            return h.main(".front", data_id=self._number, tabindex="-1")[title, menu, aside]
        back = icon_button("back", "Back", data_back=True)
        is_short = width_of(page.remark) <= _SHORT_REMARK
        heading = h.h1[page.title, " ", is_short and h.small[inline(page.remark)]]
        header = h.header[back, heading, self.opened.opened_by == "settings" and alerts_button()]
        remark = not is_short and h.p[inline(page.remark)]
        body = h.div(".body")[figure(page.figure), remark, self._body(page)]
        return h.main(".page", data_id=self._number, tabindex="-1")[
            header, body, self._footer(page)
        ]

    def _body(self, page: Page) -> Node:
        first = page.first_line if isinstance(page, Menu) and page.first_line else None
        text = h.div(".text")[paragraphs(page.text, first)] if page.text else None
        match page:
            case Menu() if page.is_dialog:
                return [text, self._entries(page.entries)]
            case Menu():
                return [self._entries(page.entries), text]
            case Listing():
                return [self._rows(page), text, self._boxes(page)]
            case Form():
                fields = h.div(".fields")[list(self._form_rows(page))]
                return h.div(".form")[fields, h.div(".beside")[figure(page.preview), text]]
        assert isinstance(page, Question)
        said = page.history is not None and h.div(".history")[paragraphs(page.history)]
        return [text, said]

    def _footer(self, page: Page) -> Node:
        if isinstance(page, Question):
            return _map_file() if isinstance(page.figure, MapFile) else self._question(page)
        buttons = [self._button(action) for action in page.actions]
        if isinstance(page, Form) and page.rows and isinstance(first := page.rows[0], PageAction):
            buttons.append(self._button(first, class_="main"))
        return h.div(".buttons.footer")[buttons] if buttons else None

    def _name(self, action: PageAction, within: str = "") -> str:
        name = f"{within}/{action.label}"
        while name in self._actions:
            name = f"+{name}"
        self._actions[name] = action
        return name

    def _button(self, action: PageAction, within: str = "", **attributes: Attribute) -> Node:
        keys = "" if within else action.key  # a row's keys would need a cursor
        button = h.button(data_action=self._name(action, within), data_keys=keys, **attributes)
        return button[capitalised(action.label), key_hint(keys.partition(" ")[0])]

    def _others(self, title: str, name: str, others: Sequence[PageAction], row: Row | None) -> Node:
        """Return a button for the one other thing to do, or else one that offers them all."""
        if not others:
            return None
        if len(others) == 1 and len(others[0].label) <= _SHORT_LABEL:
            return self._button(others[0], name)

        async def offer() -> None:
            entries = [
                PageAction(capitalised(a.label), a.run, a.key.partition(" ")[0]) for a in others
            ]
            preview = await row.preview() if row and row.preview else None
            self._client.show(Menu(title=title, entries=entries, figure=preview, is_dialog=True))

        self._offers[f"more {name}"] = offer
        return icon_button("more", f"More for {title}", data_action=f"more {name}")

    def _entries(self, entries: Sequence[PageAction]) -> Node:
        items = []
        for entry in entries:
            if entry.run is None:
                items.append(h.li(".section")[entry.label])
                continue
            name, note = self._name(entry), inline(entry.note)
            button = h.button(".entry", data_action=name, data_keys=entry.key, data_id=name)[
                h.b[f"{entry.key}. {entry.label}"]
                if entry.key.isdigit()
                else h.b[entry.label, key_hint(entry.key)],
                h.small[note] if note else None,
                h.small(".dim")[entry.help] if entry.help else None,
            ]
            items.append(h.li[button, self._others(entry.label, name, entry.others, None)])
        return h.ul(".entries")[items] if items else None

    def _rows(self, page: Listing) -> Node:
        items, headings = [], [heading.strip() for heading in page.headings]
        if headings and page.rows:
            items.append(h.li(".headings", aria_hidden="true")[[h.span[t] for t in headings]])
        for row in page.rows:
            pairs = zip_longest(headings, row.cells, fillvalue="")
            cells = [h.span[unseen(heading), text] for heading, text in pairs if text or headings]
            name = self._name(row.actions[0], row.id)
            button = h.button(".entry.row", data_action=name, data_id=name)[cells]
            items.append(h.li[button, self._others(row.cells[0], row.id, row.actions[1:], row)])
        more = page.more and h.li[self._button(PageAction("show more", page.more))]
        return h.ul(class_=["entries", {"columns": bool(headings)}])[items, more] if items else None

    def _boxes(self, page: Listing) -> Node:
        cards = [h.div(".card")[h.h2[t], paragraphs(said)] for t, said in page.boxes.items()]
        return h.div(".cards")[cards] if cards else None

    def _form_rows(self, page: Form) -> Iterator[Node]:
        told = ""  # the same help is not given twice running
        for at, row in enumerate(page.rows):
            if isinstance(row, Field):
                label = h.label[h.span[inline(row.label)], self._control(row, row.id)]
                name = self._control(row.beside, f"{row.id} name", "Name") if row.beside else None
                help, told = row.help != told and h.p(".dim")[row.help], row.help
                yield h.div(".field", data_id=row.id)[label, name, help]
            elif at:  # an action that leads the form is in the footer
                yield self._button(row) if row.run else h.h2[row.label]

    def _control(self, field: Field, name: str, label: str | None = None) -> Node:
        self._fields[name] = field
        if field.options:
            options = (h.option(selected=key == field.value)[t] for key, t in field.options.items())
            return h.select(data_field=name)[options]
        return h.input(
            data_field=name,
            value=str(field.value),
            aria_label=label,
            maxlength=field.limit,
            placeholder=field.placeholder or None,
            inputmode="numeric" if field.is_number else None,
            autocomplete="off",
        )

    def _question(self, page: Question) -> Node:
        offered = page.suggest("")[:_MOST_SUGGESTIONS] if page.suggest else ()
        typed = h.input(
            value=page.start,
            maxlength=page.limit,
            aria_labelledby="dialog-title",
            list="offered" if offered else None,
            autocomplete="off",
            enterkeyhint="send",
            data_answers=self._answers,
        )
        return h.form(".question.footer")[
            h.p(".warn", role="alert")[self._error],
            typed,
            h.button(".main")["Send" if page.history is not None else "OK"],
            h.datalist("#offered")[(h.option(value=text) for text in offered)],
        ]
