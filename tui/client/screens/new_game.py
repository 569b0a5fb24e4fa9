"""Choosing a game, a map, the seats and the rules."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalGroup
from textual.widget import Widget
from textual.widgets import Button

from whomp.core.board.build import build_board
from whomp.core.board.files import builtin_map
from whomp.core.board.source import Source
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS
from whomp.core.options import HouseRule
from whomp.core.registry import GAMES, with_preset
from whomp.saves.match import Terms
from whomp.tui.client.base_screen import Page
from whomp.tui.client.games.map_notes import CHARACTERS, built_in_name, usual_length
from whomp.tui.client.games.offered_table import (
    SUGGESTED_PRESET,
    fetch_solo_summary,
    offered_table,
    suitable_rivals,
    usual_seats,
)
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.games.terms import MODE_TITLES, TURN_LIMITS
from whomp.tui.client.lines import Span, dim, line
from whomp.tui.client.look.look import OPEN_LAND
from whomp.tui.client.map.picture import Picture, Tile
from whomp.tui.client.session import Session
from whomp.tui.client.widgets import fields
from whomp.tui.client.widgets.fields import ChoiceField, Field, SeatField, word_field
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.map_pane import MapPane
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.requests import GetMap, GetOverview, ListMaps, Start
from whomp.tui.protocol.solo import SoloSummary
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec

_LIVE = -1  # stands for None, which a `Select` takes as no choice at all
_TURNS = {_LIVE if days is None else days: words for days, words in TURN_LIMITS.items()}


async def open_new_game(page: Page, shared: bool, invite: str = "") -> None:
    maps, tables = (
        await page.link.call(ListMaps()),
        (await page.link.call(GetOverview())).last_tables,
    )
    last = tables.shared if shared else tables.alone
    summary = await fetch_solo_summary(page.link)
    spec = offered_table(last, maps, page.session.settings.name, shared, summary)
    if invite:
        spec = replace(spec, seats=(Person(), OpenSeat()))
    await page.app.push_screen(NewGameScreen(page.session, maps, spec, summary, shared, invite))


def _seconds(*choices: float) -> dict[float, str]:
    return {seconds: f"{seconds:g} s" if seconds else "none" for seconds in choices}


class TermsFields(VerticalGroup):
    """The fields for a shared table's terms, which its opener chooses."""

    def __init__(self, spec: TableSpec) -> None:
        terms, allowed = spec.terms, {False: "off", True: "allowed"}
        joining = {False: "public", True: "by code"}
        graces, clocks = _seconds(15, 30, 60, 120, 300, 900), _seconds(0, 30, 60, 120, 300)
        self.private = ChoiceField("joining", joining, spec.private, "A public table is listed.")
        help = "Live, or the time for each turn of a slow game: nobody need be online together."
        self._days = ChoiceField("turns", _TURNS, _LIVE if terms.days is None else terms.days, help)
        help = "Whether players may ask the bot. If so, the game is unrated."
        self._hints = ChoiceField("hints", allowed, terms.hints, help)
        help = "Whether players may go back to a save, with fresh dice. If so, the game is unrated."
        self._loads = ChoiceField("loading", allowed, terms.loading, help)
        help = "How long until a bot holds an absent player's seat."
        self._grace = ChoiceField("grace", graces, terms.grace, help)
        help = "After this long a bot finishes the turn."
        self._clock = ChoiceField("turn clock", clocks, terms.clock, help)
        super().__init__(
            self._days, self.private, self._hints, self._loads, self._grace, self._clock
        )
        self.on_field_changed()

    def on_field_changed(self) -> None:
        self._grace.display = self._clock.display = self._days.value == _LIVE

    @property
    def terms(self) -> Terms:
        hints, loading = self._hints.value, self._loads.value
        live = Terms(hints=hints, loading=loading, grace=self._grace.value, clock=self._clock.value)
        return live if self._days.value == _LIVE else replace(live, days=self._days.value)


class NewGameScreen(Page):
    def __init__(
        self,
        session: Session,
        maps: list[str],
        spec: TableSpec,
        summary: SoloSummary,
        shared: bool,
        invite: str,
    ) -> None:
        super().__init__(session)
        self._shared, self._invite, self._summary = shared, invite, summary
        self._rules = dict(spec.rules)  # those that the player has set apart from the preset
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        self._game = ChoiceField("game", {name: name.title() for name in GAMES}, spec.game, "")
        self._map = word_field("map", tuple(maps), str(spec.map), "whomp maps add brings in more.")
        self._count = ChoiceField("players", counts, len(spec.seats), "From 2 to 6.")
        help = "The most that a Hard bot takes for a turn."
        most = session.greeting.most_think
        times = _seconds(*(min(seconds, most) for seconds in (0.25, 0.5, 1, 2, 5)))
        self._think = ChoiceField("thinking", times, min(spec.think, most), help)
        self._preset = ChoiceField("mode", MODE_TITLES, spec.preset, "")
        self._board = builtin_map("world")  # until the chosen map has been fetched
        self._terms = TermsFields(spec) if shared else None
        self._seats = [
            SeatField(n, holder, spec.game, len(spec.seats), shared)
            for n, holder in enumerate(spec.seats)
        ]
        self._seat_group = VerticalGroup(*self._seats)
        self._rule_group = VerticalGroup(*self._rule_fields())
        self._preview, self._caption = MapPane(session.look, labelled=False), Lines(id="caption")
        self._about_mode = Lines(id="mode")

    def compose(self) -> ComposeResult:
        rows = [Button("Start", compact=True), self._game, self._map, self._count, self._seat_group]
        rows += filter(None, [self._terms, self._think, self._preset, self._rule_group])
        title = f"Invite {self._invite}" if self._invite else "Open a table"
        yield Lines([[Span(title if self._shared else "New game", "title")]], id="heading")
        yield Horizontal(fields.Form(*rows), Vertical(self._preview, self._caption, id="preview"))
        yield self._about_mode
        yield BindingsBar()

    def on_mount(self) -> None:
        self.run_worker(self._show_map())

    def _values(self) -> dict[str, str]:
        return self._mode_with(self._rules)

    def _mode_with(self, rules: dict[str, str]) -> dict[str, str]:
        table = self._game.value, self._count.value, self._board.size
        return with_preset(*table, self._preset.value, rules)

    def _describe(self) -> None:
        """Rewrite the words that depend on the game, the mode, the map and the seats."""
        presenter, preset = PRESENTERS[self._game.value], self._preset.value
        mode = presenter.modes[preset]
        self._game.help, self._preset.help = presenter.blurb, "It sets the house rules below."
        known = built_in_name(self._map.value, self._board)
        length = usual_length(self._game.value, known, preset, self._count.value)
        self._map.help = CHARACTERS[known] if known else "whomp maps add brings in more."
        if self._values() != self._mode_with({}):
            length = "with your changes"
        heading = line(
            Span(MODE_TITLES[preset], "title"),
            ", suggested" if preset == SUGGESTED_PRESET else "",
            dim(length and f" · {length}"),
        )
        told = presenter.briefing(self._values()) if preset == SUGGESTED_PRESET else []
        self._about_mode.show([heading, line(mode), *([dim(text)] for text in told)])

    def _rule_fields(self) -> list[Widget]:
        rules, values = GAMES[self._game.value].house_rules, self._values()
        return [self._rule_field(rule, values[rule.key]) for rule in rules]

    def _rule_field(self, rule: HouseRule, value: str) -> Field[str]:
        help = PRESENTERS[self._game.value].rule_help[rule.key]
        if not rule.numeric:
            return word_field(rule.key, rule.words, value, help)
        digits = value if value.isdigit() else ""
        number = fields.TextInput(digits, 4, rule.words[0], "([1-9][0-9]*)?")
        return fields.TextField(rule.key, number, f"{help} Type a number.")

    async def on_field_changed(self, event: Field.Changed) -> None:
        field, game = event.field, self._game.value
        if field is self._map:
            self.run_worker(self._show_map())
        for rule in GAMES[game].house_rules:
            if isinstance(field, Field) and field.key == rule.key:
                self._rules[rule.key] = field.value or rule.words[0]
        if field in (self._game, self._preset):
            self._rules = {}
        async with self.batch():
            if field is self._game:
                await self._seat(
                    usual_seats(game, self.session.settings.name, self._shared, self._summary)
                )
            elif field is self._count:
                taken = [seat.value for seat in self._seats]
                rivals = map(BotSeat, suitable_rivals(game, self._summary, self._count.value))
                more = [OpenSeat() if self._shared else bot for bot in rivals if bot not in taken]
                holders = (*taken, *more)
                await self._seat(holders[: self._count.value])
            if field in (self._game, self._count, self._preset):
                await self._show_rules()
        self._describe()
        self.query_one(fields.Form).show_help()

    async def _show_rules(self) -> None:
        await self._rule_group.remove_children()
        await self._rule_group.mount_all(self._rule_fields())

    async def _seat(self, holders: tuple[Holder, ...]) -> None:
        self._count.set(len(holders))
        self._seats = [
            SeatField(n, holder, self._game.value, len(holders), self._shared)
            for n, holder in enumerate(holders)
        ]
        await self._seat_group.remove_children()
        await self._seat_group.mount_all(self._seats)

    async def _show_map(self) -> None:
        self._preview.show(None)
        self._caption.show([])
        self._describe()
        with self.refusals_shown():
            name = self._map.value
            board = build_board(await self.link.call(GetMap(name)), Source(name)).board
            if name == self._map.value:
                self._preview.show(Picture(board, [Tile(OPEN_LAND)] * board.size))
                self._caption.show([line(board.name, dim(f" · {board.size} territories"))])
                before, self._board = self._values(), board
                self._describe()
                self.query_one(fields.Form).show_help()
                if self._values() != before:  # a mode may scale its rules to the map
                    async with self.batch():
                        await self._show_rules()

    async def on_button_pressed(self) -> None:
        seats, rules = tuple(seat.value for seat in self._seats), dict(self._rules)
        spec = TableSpec(self._game.value, seats, self._map.value, self._preset.value, rules)
        spec = replace(spec, think=self._think.value)
        if self._terms:
            spec = replace(spec, terms=self._terms.terms, private=self._terms.private.value)
        with self.refusals_shown():
            await self.link.call(Start(spec, "shared" if self._shared else "alone", self._invite))
