"""Choosing a game, a map, the seats and the rules; or starting at once with the usual ones."""

from functools import partial
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from whomp.ai.rivals import ratings_at
from whomp.core.board.build import build_board
from whomp.core.board.files import built_in_name, builtin_map
from whomp.core.board.model import Board
from whomp.core.board.source import Source
from whomp.core.errors import WhompError
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS
from whomp.core.options import HouseRule
from whomp.core.registry import GAMES, game_type, with_preset
from whomp.core.teams import NO_TEAMS, TEAMS, write_teams
from whomp.core.text import sanitized
from whomp.tui.client.games.map_notes import CHARACTERS, usual_length
from whomp.tui.client.games.picture import OPEN_LAND, Picture, Tile
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.games.terms import MODE_TITLES, TURN_LIMITS, split_in_words
from whomp.tui.client.lines import Line, Span, capitalised, dim, line, paragraph
from whomp.tui.client.model import offered_table as offer
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.forms import choice, seat_field
from whomp.tui.client.model.menu import solo_summary
from whomp.tui.client.model.pages import Field, Form, MapFile, PageAction, Preview, Question, words
from whomp.tui.protocol.pages import MAX_OFFERED_MAP
from whomp.tui.protocol.requests import GetMap, GetOverview, ListMaps, Start
from whomp.tui.protocol.solo import SoloSummary
from whomp.tui.protocol.tables import Holder, OpenSeat, Person, TableSpec

_ALLOWED = {False: "off", True: "allowed"}


def _seconds(*choices: float) -> dict[float, str]:
    return {seconds: f"{seconds:g} s" if seconds else "none" for seconds in choices}


class NewGame:
    def __init__(
        self, client: Client, spec: TableSpec, maps: list[str], summary: SoloSummary, shared: bool
    ) -> None:
        self.spec, self.invite, self.summary = spec, "", summary
        self._first_holders = dict(enumerate(spec.seats))
        self._client, self._maps, self._shared = client, maps, shared
        self._shows_more = bool(spec.rules.keys() - {"teams"})
        self._board: Board | None = None  # unless the chosen map can be read
        self._about_map: list[Line] = []  # what was decided, if the player has just offered it

    @classmethod
    async def offered(
        cls, client: Client, shared: bool, game: str = "", afresh: bool = False
    ) -> "NewGame":
        """The player's last table, unless it is not of `game` or they start `afresh`."""
        maps, tables = await client.call(ListMaps()), (await client.call(GetOverview())).last_tables
        last, summary = tables.shared if shared else tables.alone, await solo_summary(client)
        game = game and game_type(game).name
        last = None if afresh or (last and game not in ("", last.game)) else last
        spec = offer.offered_table(last, maps, client.settings.name, shared, summary, game)
        spec = replace(spec, think=min(spec.think, client.greeting.most_think))
        return cls(client, spec, maps, summary, shared)

    async def open(self) -> None:
        try:
            await self._set_map(str(self.spec.map))
        except WhompError as error:
            self._client.say(str(error))
        await self._client.open(self._page)

    async def _start(self) -> None:
        start = Start(self.spec, "shared" if self._shared else "alone", self.invite)
        go = partial(self._client.call, start)
        await (self._client.once_named(go) if self._shared else go())

    # Changes

    async def _set(self, key: str, value: object) -> None:
        self.spec = replace(self.spec, **{key: value})

    async def _set_term(self, key: str, value: object) -> None:
        await self._set("terms", replace(self.spec.terms, **{key: value}))

    async def _set_game(self, game: str) -> None:
        seats = offer.usual_seats(game, self._client.settings.name, self._shared, self.summary)
        seats = self.spec.seats if self._teams else seats
        self.spec = replace(self.spec, game=game, seats=seats, rules=self._teams)

    async def _set_mode(self, preset: str) -> None:
        self.spec = replace(self.spec, preset=preset, rules=self._teams)

    async def _set_map(self, name: str) -> None:
        await self._set("map", name)
        self._board, self._about_map = None, []
        self._board = build_board(await self._client.call(GetMap(name)), Source(name)).board

    async def _offer_map(self) -> None:
        async def choose(answer: str) -> None:
            name, *remarks = (sanitized(text, 500) for text in answer.split("\n"))
            self._maps = await self._client.call(ListMaps())
            await self._set_map(name)
            self._about_map = [[dim(capitalised(remark))] for remark in remarks]

        text = paragraph(
            "Send a GeoJSON file of any place, a Whomp map, or a zip of a Domination or Conquest "
            f"map with its picture, of up to {MAX_OFFERED_MAP // 10**6} MB. "
            "Everyone in the club can then play on it, until the host removes it."
        )
        self._client.show(Question(choose, 2000, title="Offer a map", text=text, figure=MapFile()))

    async def _set_count(self, count: int) -> None:
        seats, rivals = self.spec.seats, offer.suitable_rivals(self.spec.game, self.summary, count)
        more = [OpenSeat() if self._shared else bot for bot in rivals if bot not in seats]
        await self._set("seats", (*seats, *more)[:count])
        await self._set_rule(TEAMS, NO_TEAMS)

    async def _set_seat(self, number: int, holder: Holder) -> None:
        seats = self.spec.seats
        await self._set("seats", (*seats[:number], holder, *seats[number + 1 :]))

    async def _set_rule(self, rule: HouseRule, value: str) -> None:
        await self._set("rules", self.spec.rules | {rule.key: value or rule.words[0]})

    async def _show_more(self) -> None:
        self._shows_more = not self._shows_more

    # The page

    @property
    def _teams(self) -> dict[str, str]:
        """The rule for teams, if there are any. Unlike others, it outlasts a change of mode."""
        teams = self.spec.rules.get("teams", NO_TEAMS)
        return {} if teams == NO_TEAMS else {"teams": teams}

    def _rules_with(self, changes: dict[str, str]) -> dict[str, str]:
        spec, size = self.spec, (self._board or builtin_map("world")).size
        return with_preset(spec.game, len(spec.seats), size, spec.preset, changes)

    async def _page(self) -> Form:
        spec, board, presenter = self.spec, self._board, PRESENTERS[self.spec.game]
        known = board and built_in_name(board)
        can_send = self._client.face == "web"  # a terminal has no way to send the host a file
        more_maps = "" if self._client.is_hosted else "whomp maps add brings in more."
        about_map = CHARACTERS[known] if known else more_maps
        games, about_mode = {n: n.title() for n in GAMES}, "A set of house rules, which More lists."
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        rows: list[Field | PageAction] = [
            PageAction("Start", self._start),
            choice("game", games, spec.game, self._set_game, presenter.blurb),
            choice("map", words(*self._maps), spec.map, self._set_map, about_map),
            *([PageAction("Offer a map of your own", self._offer_map)] if can_send else ()),
            choice("players", counts, len(spec.seats), self._set_count, "From 2 to 6."),
            *self._team_fields(),
            *starmap(self._seat_field, enumerate(spec.seats)),
            *(self._meeting_fields() if self._shared else ()),
            choice("mode", MODE_TITLES, spec.preset, self._set_mode, about_mode),
            PageAction("Less" if self._shows_more else "More", self._show_more),
            *(self._more_fields() if self._shows_more else ()),
        ]
        title = "Open a table" if self._shared else "New game"
        title = f"Invite {self.invite}" if self.invite else title
        preview = Preview(None, [])
        if board:
            caption = line(board.name, dim(f" · {board.size} territories"))
            preview = Preview(
                Picture(board, [Tile(OPEN_LAND)] * board.size), [caption, *self._about_map]
            )
        return Form(title=title, rows=rows, preview=preview, text=self._about_mode(known or None))

    def _team_fields(self) -> list[Field]:
        splits = {
            write_teams(teams): f"{split_in_words(teams)}: {write_teams(teams)}"
            for teams in offer.team_splits(len(self.spec.seats))
        }
        help = "Partners win or lose together. The letters are the seats'. Even teams are rated."
        now, setter = self._teams.get("teams", NO_TEAMS), partial(self._set_rule, TEAMS)
        return [choice("teams", words(NO_TEAMS) | splits, now, setter, help)] if splits else []

    def _seat_field(self, number: int, holder: Holder) -> Field:
        ratings = ratings_at(self.spec.game, len(self.spec.seats))
        first, setter = self._first_holders.get(number, holder), partial(self._set_seat, number)
        return seat_field(number, holder, first, ratings, setter, self._shared)

    def _about_mode(self, built_in_map: str | None) -> list[Line]:
        spec, presenter = self.spec, PRESENTERS[self.spec.game]
        rules = self._rules_with(spec.rules)
        length = usual_length(spec.game, built_in_map, spec.preset, len(spec.seats))
        length = "" if self._teams else length
        length = (
            length if rules == self._rules_with(self._teams) else "with your changes, so unrated"
        )
        is_suggested = spec.preset == offer.SUGGESTED_PRESET
        title = Span(MODE_TITLES[spec.preset], "title")
        heading = line(title, ", suggested" * is_suggested, dim(length and f" · {length}"))
        told = presenter.briefing(rules) if is_suggested else []
        return [heading, line(presenter.modes[spec.preset]), *([dim(text)] for text in told)]

    def _term(self, name: str, key: str, options: dict[Any, str], help: str) -> Field:
        value = getattr(self.spec.terms, key)
        return choice(name, options, value, partial(self._set_term, key), help)

    def _meeting_fields(self) -> list[Field]:
        help = "Live, or the time for each turn of a slow game: nobody need be online together."
        joining, setter = {False: "public", True: "by code"}, partial(self._set, "private")
        return [
            self._term("turns", "days", TURN_LIMITS, help),
            choice("joining", joining, self.spec.private, setter, "A public table is listed."),
        ]

    def _more_fields(self) -> list[Field]:
        spec, fields, unrated = self.spec, list[Field](), "If so, the game is unrated."
        if self._shared:
            help = f"Whether players may ask the bot. {unrated}"
            fields.append(self._term("hints", "hints", _ALLOWED, help))
            help = f"Whether players may go back to a save, with fresh dice. {unrated}"
            fields.append(self._term("loading", "loading", _ALLOWED, help))
        if self._shared and not spec.terms.is_slow:
            help = "How long until a bot holds an absent player's seat."
            fields.append(self._term("grace", "grace", _seconds(15, 30, 60, 120, 300, 900), help))
            help = "After this long a bot finishes the turn."
            fields.append(self._term("turn clock", "clock", _seconds(0, 30, 60, 120, 300), help))
        most, help = self._client.greeting.most_think, "The most that Owl takes for a turn."
        times = _seconds(*(min(each, most) for each in (0.25, 0.5, 1, 2, 5)))
        fields.append(choice("thinking", times, spec.think, partial(self._set, "think"), help))
        values = self._rules_with(spec.rules)
        idle = PRESENTERS[spec.game].idle_rules(values)
        rules = (rule for rule in GAMES[spec.game].house_rules if rule.key not in (*idle, "teams"))
        return fields + [self._rule_field(rule, values[rule.key]) for rule in rules]

    def _rule_field(self, rule: HouseRule, value: str) -> Field:
        help, setter = PRESENTERS[self.spec.game].rule_help[rule.key], partial(self._set_rule, rule)
        if not rule.numeric:
            return choice(rule.key, words(*rule.words), value, setter, help)
        label, digits = line(rule.key.capitalize()), value if value.isdigit() else ""
        help, placeholder = f"{help} Type a number.", rule.words[0]
        return Field(rule.key, label, digits, setter, help, None, 4, placeholder, is_number=True)


async def play_alone(client: Client) -> None:
    await (await NewGame.offered(client, shared=False)).open()


async def with_a_friend(client: Client) -> None:
    """On a host the friend comes by a link or a code, and otherwise shares the keyboard."""
    form, name = await NewGame.offered(client, client.is_hosted), client.settings.name
    form.spec = offer.with_a_friend(form.spec, name, client.is_hosted, form.summary)
    await form.open()


async def invite_to_a_game(client: Client, name: str) -> None:
    form = await NewGame.offered(client, shared=True)
    form.spec, form.invite = (
        replace(
            form.spec, seats=(Person(), OpenSeat()), rules=form.spec.rules | {"teams": NO_TEAMS}
        ),
        name,
    )
    await form.open()


async def open_table(client: Client, text: str) -> None:
    """Open the form or, given "GAME [MAP]", the table that it would offer."""
    game, _, board = text.partition(" ")
    form = await NewGame.offered(client, True, game)
    spec = replace(form.spec, map=board or form.spec.map)
    await (client.call(Start(spec)) if game else form.open())


async def quick_play(client: Client, text: str, afresh: bool = False) -> None:
    game, _, board = text.partition(" ")
    form = await NewGame.offered(client, False, game, afresh)
    spec = offer.with_suitable_rivals(form.spec, form.summary)
    await client.call(Start(replace(spec, map=board or spec.map)))
