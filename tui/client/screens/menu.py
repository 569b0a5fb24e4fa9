"""The first screen. The others are imported when they are opened, so that it comes quickly."""

import asyncio

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from whomp.saves.entry import Entry
from whomp.tui.client.base_screen import Page
from whomp.tui.client.big_letters import big_letters
from whomp.tui.client.gc_tuning import shorten_collections
from whomp.tui.client.lines import Line, Span, bold, dim, ink_role, line
from whomp.tui.client.look.look import Look
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import GetOverview, ListMaps, Overview, Rejoin, Start, StartLesson
from whomp.tui.protocol.tables import LastTables, TableSpec

_BACKDROP_DELAY = 0.05


class MenuScreen(Page, inherit_bindings=False):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._overview: Overview | None = None
        self._up_to_date, self._asking = False, asyncio.Lock()
        self._logo, self._code = Lines(id="logo"), Lines(id="rejoin")
        self._list = ChoiceList[str]()
        self._backdrop_look: Look | None = None
        self._show()

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._logo, self._list, self._code)
        yield BindingsBar()

    def on_mount(self) -> None:
        self.show_notices()

    def on_screen_resume(self) -> None:
        self._up_to_date = self.session.change_players = False
        self.call_after_refresh(self.catch_up)

    async def catch_up(self) -> bool:
        async with self._asking:
            if not self._up_to_date:
                self._up_to_date = True
                with self.refusals_shown():
                    self._overview = await self.link.call(GetOverview())
                self._show()
                shorten_collections("menu")
                self.set_timer(_BACKDROP_DELAY, self._draw_backdrop)
        return False

    async def _draw_backdrop(self) -> None:
        """After the menu itself, which must come quickly."""
        from whomp.tui.client.widgets.backdrop import backdrop

        look = self.session.look
        if self.is_active and look is not self._backdrop_look:
            self._backdrop_look = look
            await self.remove_children("MapPane")
            if look.half_blocks:
                await self.mount(backdrop(look))

    def _show(self) -> None:
        word = [Span(letter, ink_role(seat)) for seat, letter in enumerate("Whomp")]
        self._logo.show(
            [
                *big_letters(word, self.session.look.unicode),
                [dim("Two strategy games on one world")],
            ]
        )
        if (choices := self._choices()) != self._list.choices:
            self._list.offer(choices)
        self._code.display = bool(self.session.greeting.rejoin_code)
        if code := self.session.greeting.rejoin_code:
            advice = dim("Note it down: it brings you back to your games.")
            self._code.show([line("Your rejoin code: ", Span(code, "title")), [advice]])

    def _choices(self) -> list[Choice[str]]:
        """Each is the name of an action."""
        allows, overview = self.session.greeting.permissions.allows, self._overview
        hosted, choices = allows(Right.PLAY_WITH_OTHERS), []
        if overview and overview.latest:
            choices.append(Choice("Continue", "continue", "c", _about(overview.latest)))
        choices.append(Choice("Quick play", "quick_play", "p", _about_table(overview)))
        choices.append(Choice("Play alone" if hosted else "New game", "new_game(False)", "n"))
        if hosted:
            choices.append(Choice("Open a table", "new_game(True)", "o"))
            choices.append(Choice("Join or watch", "lobby", "j"))
        choices.append(Choice("My games" if hosted else "Load", "load", "l"))
        is_new = overview and not overview.saves
        welcome = [Span("New here? Start with a lesson", "accent")] if is_new else []
        choices += [Choice("Learn", "learn", "t", welcome), Choice("Settings", "settings", "s")]
        if allows(Right.REJOIN):
            choices.append(
                Choice("Rejoin", "rejoin", "r", [dim("by the code of an earlier visit")])
            )
        return [*choices, Choice("Quit", "app.quit", "q")]

    async def on_option_list_option_selected(self) -> None:
        await self.run_action(self._list.chosen or "")

    async def action_continue(self) -> None:
        from whomp.tui.client.screens.load import resume

        if self._overview and self._overview.latest:
            await resume(self, self._overview.latest.file)

    async def action_new_game(self, shared: bool) -> None:
        from whomp.tui.client.screens.new_game import NewGameScreen

        maps = await self.link.call(ListMaps())
        form = NewGameScreen(self.session, maps, self._offered_table(maps, shared), shared)
        await self.app.push_screen(form)

    async def action_quick_play(self) -> None:
        spec = self._offered_table(await self.link.call(ListMaps()), shared=False)
        think = min(spec.think, self.session.greeting.most_think)
        await self.link.call(Start(replace(spec, think=think)))

    def _offered_table(self, maps: list[str], shared: bool) -> TableSpec:
        from whomp.tui.client.games.offered_table import offered_table

        tables = self._overview.last_tables if self._overview else LastTables()
        last = tables.shared if shared else tables.alone
        return offered_table(last, maps, self.session.settings.name, shared)

    async def action_load(self) -> None:
        from whomp.tui.client.screens.load import LoadScreen

        await self.app.push_screen(LoadScreen(self.session))

    async def action_lobby(self) -> None:
        from whomp.tui.client.screens.lobby import LobbyScreen

        await self.app.push_screen(LobbyScreen(self.session))

    async def action_settings(self) -> None:
        from whomp.tui.client.screens.settings import SettingsScreen

        await self.app.push_screen(SettingsScreen(self.session))

    async def action_learn(self) -> None:
        from whomp.tui.client.dialogs.base import ChoiceDialog
        from whomp.tui.client.games.registry import PRESENTERS

        choices = [
            Choice(f"{game.title()}: {title}", f"lesson({game!r}, {title!r})")
            for game, presenter in PRESENTERS.items()
            for title in presenter.lessons
        ]
        choices += [Choice(f"{g.title()}: the full rules", f"rules({g!r})") for g in PRESENTERS]
        text = [line(bold(f"{game.title()}: "), each.blurb) for game, each in PRESENTERS.items()]
        await self.open_dialog(ChoiceDialog("Learn", choices, text), self.run_action)

    async def action_lesson(self, game: str, title: str) -> None:
        from whomp.tui.client.games.registry import PRESENTERS

        await self.link.call(StartLesson(PRESENTERS[game].lessons[title]))

    async def action_rules(self, game: str) -> None:
        from whomp.tui.client.dialogs.rules import RulesDialog
        from whomp.tui.client.games.registry import PRESENTERS

        await self.app.push_screen(RulesDialog(PRESENTERS[game]))

    async def action_rejoin(self) -> None:
        from whomp.tui.client.dialogs.prompt import PromptDialog

        async def rejoin(code: str) -> None:
            self.session.greeting = await self.link.call(Rejoin(code))
            self.session.use(self.session.greeting.settings)

        await self.app.push_screen(PromptDialog("Your rejoin code", rejoin, limit=30))


def _about_table(overview: Overview | None) -> Line:
    if overview is None or (last := overview.last_tables.alone) is None:
        return [dim("you against the bots")] if overview else []
    return [dim(f"{last.game.title()} for {len(last.seats)}, as last time")]


def _about(entry: Entry) -> Line:
    if (save := entry.summary) is None:
        return []
    return [dim(f"{save.game.title()}, " + (f"round {save.round}" if save.round else "set-up"))]
