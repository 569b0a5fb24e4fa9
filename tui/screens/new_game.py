"""Choosing a game, a map, the seats and the rules."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from whomp.ai.roster import LEVEL_TITLES
from whomp.core.board.build import build_board
from whomp.core.board.model import Board
from whomp.core.board.source import Source
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS, SEAT_LETTERS
from whomp.core.options import PRESETS, HouseRule
from whomp.core.registry import GAMES, with_preset
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME, Terms
from whomp.tui.atlas.painter import Tile
from whomp.tui.games.registry import PRESENTERS
from whomp.tui.host import messages as m
from whomp.tui.host.seating import FILLER, OPEN, TableSpec
from whomp.tui.lines import Span, dim, line
from whomp.tui.look.look import OPEN_LAND
from whomp.tui.screens.form_page import FormPage
from whomp.tui.widgets.dialogs import Question
from whomp.tui.widgets.form import Row, cycled
from whomp.tui.widgets.pane import Pane, Placed
from whomp.tui.widgets.world import WorldMap

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp

_THINKING = (0.25, 0.5, 1.0, 2.0, 5.0)
_GRACES, _CLOCKS = (15.0, 30.0, 60.0, 120.0, 300.0, 900.0), (0.0, 30.0, 60.0, 120.0, 300.0)
_NUMBER_STEP = 5


async def open_new_game(app: "WhompApp", shared: bool) -> None:
    page = NewGamePage(await app.link.call(m.ListMaps()), app.settings.name, shared)
    page.offer(app.last_tables.get(shared))
    await app.push_screen(page)
    await page.show_map(0)


def seat_title(seat: str) -> str:
    kind, _, name = seat.partition(":")
    if kind == "human":
        return name or "Person"
    return "Open to anyone" if seat == OPEN else f"{LEVEL_TITLES.get(seat, 'Own')} bot"


class NewGamePage(FormPage):
    def __init__(self, maps: list[str], name: str, shared: bool) -> None:
        super().__init__()
        self.heading = "Open a table" if shared else "New game"
        self._maps, self._shared, self._me = maps, shared, f"human:{plain(name, MAX_NAME)}"
        self._board: Board | None = None
        self._preview = WorldMap(labelled=False)
        self._caption = Pane(lambda width, height: [self._about_map()])
        terms = Terms(hints=False, loading=False) if shared else Terms()
        self._spec = TableSpec(next(iter(GAMES)), (), maps[0], terms=terms)
        self._change_game(0)

    def offer(self, last: TableSpec | None) -> None:
        if last and last.map in self._maps:
            self._spec = last

    def parts(self) -> list[Placed]:
        return [self.body, self._preview, self._caption]

    def lay_out(self, width: int, height: int) -> None:
        left, top, room = max(0, (width - 150) // 2), 1 + max(0, (height - 30) // 3), 44
        self.body.place(left, top, room, height - top)
        across = min(width - left - room - 2, 100)
        self._preview.place(
            left + room + 1, top + 2, across, min(across // 4 + 1, height - top - 4)
        )
        self._caption.place(
            left + room + 1, top + 3 + min(across // 4 + 1, height - top - 4), across, 1
        )
        board = self._board
        self._preview.show(board, [Tile(OPEN_LAND)] * board.size if board else ())

    def _about_map(self) -> list[Span]:
        board = self._board
        return line(board.name, dim(f" · {board.size} territories")) if board else []

    async def _start(self) -> None:
        self.whomp.last_tables[self._shared] = self._spec
        await self.whomp.link.call(m.Start(self._spec))

    def _set(self, **changes: Any) -> None:
        self._spec = replace(self._spec, **changes)

    def _change_game(self, step: int) -> None:
        game = cycled(list(GAMES), self._spec.game, step)
        others = (OPEN, OPEN) if self._shared else PRESENTERS[game].default_bots
        self._set(game=game, rules={})
        self._seat((self._me, *others))

    def _seat(self, seats: tuple[str, ...]) -> None:
        self._set(seats=seats, preset=PRESENTERS[self._spec.game].suggested_preset(len(seats)))

    async def show_map(self, step: int) -> None:
        self._set(map=cycled(self._maps, self._spec.map, step))
        self._board = None
        data = await self.whomp.link.call(m.GetMap(self._spec.map))
        self._board = build_board(data, Source(self._spec.map)).board

    def _change_count(self, step: int) -> None:
        count = cycled(range(MIN_PLAYERS, MAX_PLAYERS + 1), len(self._spec.seats), step)
        self._seat((*self._spec.seats, *[OPEN if self._shared else FILLER] * count)[:count])

    def _seat_row(self, number: int, seat: str) -> Row:
        def put(text: str) -> None:
            self._set(seats=(*self._spec.seats[:number], text, *self._spec.seats[number + 1 :]))

        person = self._me if number == 0 else "human:"
        kinds = [
            seat if seat.startswith("human") else person,
            *[OPEN] * self._shared,
            *reversed(LEVEL_TITLES),
        ]
        naming = Question("Name", lambda name: put(f"human:{name}"), text=seat[6:], limit=MAX_NAME)
        return Row(
            f"Seat {number + 1}",
            (lambda: self.ask(naming)) if seat.startswith("human") else None,
            line(
                Span(f" {SEAT_LETTERS[number]} ", f"chip{number}"),
                " ",
                Span(seat_title(seat), "bold"),
            ),
            lambda step: put(cycled(kinds, seat, step)),
            "A person or a bot. Enter names a person."
            + " Bots fill seats left open." * self._shared,
        )

    def _rule_row(self, rule: HouseRule, value: str) -> Row:
        def put(text: str) -> None:
            self._set(rules=self._spec.rules | {rule.key: rule.accept(text or rule.words[0])})

        def change(step: int) -> None:
            if not rule.numeric:
                return put(cycled(rule.words, value, step))
            number = (int(value) if value.isdigit() else 0) + step * _NUMBER_STEP
            return put(str(number) if number > 0 else "")

        typing = (lambda: self.ask(Question(rule.key, put, limit=8))) if rule.numeric else None
        return Row(rule.key, typing, value, change, PRESENTERS[self._spec.game].rule_help[rule.key])

    def _terms_rows(self) -> list[Row]:
        spec, terms = self._spec, self._spec.terms

        def term(label: str, name: str, values: tuple[Any, ...], shown: str, help_text: str) -> Row:
            def change(step: int) -> None:
                self._set(
                    terms=replace(terms, **{name: cycled(values, getattr(terms, name), step)})
                )

            return Row(label, None, shown, change, help_text)

        both, access = (False, True), "by code" if spec.private else "public"
        return [
            Row(
                "Joining",
                None,
                access,
                lambda _: self._set(private=not spec.private),
                "A public table is listed in the lobby.",
            ),
            term(
                "Hints",
                "hints",
                both,
                "allowed" if terms.hints else "off",
                "Whether players may ask the bot.",
            ),
            term(
                "Loading",
                "loading",
                both,
                "allowed" if terms.loading else "off",
                "Whether players may go back to a save, with fresh dice.",
            ),
            term(
                "Grace",
                "grace",
                _GRACES,
                f"{terms.grace:g} s",
                "How long until a bot holds an absent player's seat.",
            ),
            term(
                "Turn clock",
                "clock",
                _CLOCKS,
                f"{terms.clock:g} s" if terms.clock else "none",
                "After this long a bot finishes the turn.",
            ),
        ]

    def rows(self) -> list[Row]:
        spec, game, presenter = self._spec, GAMES[self._spec.game], PRESENTERS[self._spec.game]
        balanced = game.balanced(len(spec.seats))
        rules = with_preset(spec.game, len(spec.seats), spec.preset, spec.rules)
        changes = ", ".join(f"{key}={value}" for key, value in balanced.items())
        effect = f"balanced sets {changes}." if changes else "Both are the same at this table."
        suggested = " Suggested here." * (presenter.suggested_preset(len(spec.seats)) == "balanced")
        return [
            Row("Start", self._start, help=presenter.blurb),
            Row(""),
            Row("Game", None, spec.game.title(), self._change_game, presenter.blurb),
            Row("Map", None, spec.map, self.show_map, "whomp maps add brings in more."),
            Row("Players", None, str(len(spec.seats)), self._change_count, "From 2 to 6."),
            *(self._seat_row(number, seat) for number, seat in enumerate(spec.seats)),
            *(self._terms_rows() if self._shared else ()),
            Row(
                "Thinking",
                None,
                f"{spec.think:g} s",
                lambda step: self._set(think=cycled(_THINKING, spec.think, step)),
                "The most that a Hard bot takes for a turn.",
            ),
            Row(""),
            Row(
                "Preset",
                None,
                spec.preset,
                lambda step: self._set(preset=cycled(PRESETS, spec.preset, step), rules={}),
                effect + suggested,
            ),
            *(self._rule_row(rule, rules[rule.key]) for rule in game.house_rules),
        ]
