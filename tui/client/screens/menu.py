"""The first screen. The others are imported when they are opened, so that it comes quickly."""

import asyncio
import time

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from whomp.core.text import counted, duration
from whomp.saves.club.codes import MAX_CODE
from whomp.saves.entry import Entry
from whomp.saves.match import MAX_NAME
from whomp.tui.client.base_screen import Page
from whomp.tui.client.big_letters import big_letters
from whomp.tui.client.gc_tuning import shorten_collections
from whomp.tui.client.lines import Line, Span, bold, dim, ink_role, line, wrap
from whomp.tui.client.look.look import Look
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.club import Agenda, GetAgenda
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import (
    GetOverview,
    Join,
    Overview,
    Request,
    StartLesson,
)
from whomp.tui.protocol.solo import SoloSummary, StartPuzzle

_BACKDROP_DELAY = 0.05
_HOSTED_WIDTH = 62  # inside the box, as whomp.tcss has it
_FRAME_ROWS = 5  # the border, the keys, and the gaps


class MenuScreen(Page, inherit_bindings=False):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._overview: Overview | None = None
        self._up_to_date, self._asking = False, asyncio.Lock()
        self._agenda = Agenda([], [], "", 0)
        self._summary: SoloSummary | None = None
        self._logo, self._footnote = Lines(id="logo"), Lines(id="footnote")
        self.set_class(session.is_hosted, "-hosted")
        self._list = ChoiceList[str]()
        self._backdrop_look: Look | None = None
        self._show()

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._logo, self._list, self._footnote)
        yield BindingsBar()

    def on_mount(self) -> None:
        self.show_notices()
        if destination := self.session.greeting.destination:
            self.app.call_next(self._follow_link, Join(destination.table, destination.watch))

    async def _follow_link(self, join: Join) -> None:
        """Join the table that a link names, first asking a newcomer for their seat's name."""
        from whomp.tui.client.dialogs.prompt import PromptDialog

        async def go(_: None = None) -> None:
            with self.refusals_shown():
                await self.link.call(join)

        if self.session.greeting.is_unnamed and not join.watch:
            text = "You are invited to a table. What should the others call you?"
            dialog = PromptDialog("Your name", self.session.set_name, limit=MAX_NAME, help=text)
            await self.app.push_screen(dialog, go)
        else:
            await go()

    def on_screen_resume(self) -> None:
        self._up_to_date = self.session.change_players = False
        self.call_after_refresh(self.catch_up)

    async def catch_up(self) -> bool:
        async with self._asking:
            if not self._up_to_date:
                self._up_to_date = True
                await self._fetch()
                self._show()
                shorten_collections("menu")
                self.set_timer(_BACKDROP_DELAY, self._draw_backdrop)
        return False

    async def fetch_again(self) -> None:
        async with self._asking:
            await self._fetch()
            self._list.change(self._choices())
            self._show()

    async def _fetch(self) -> None:
        from whomp.tui.client.games.offered_table import fetch_solo_summary

        with self.refusals_shown():
            self._overview = await self.link.call(GetOverview())
            if self.session.is_hosted:
                self._agenda = await self.link.call(GetAgenda())
        self._summary = await fetch_solo_summary(self.link)

    def on_resize(self) -> None:
        self._show()

    async def _draw_backdrop(self) -> None:
        """Draw the map behind the menu. It runs after a delay, so that the menu appears quickly."""
        from whomp.tui.client.widgets.backdrop import backdrop

        look = self.session.look
        if self.is_active and look is not self._backdrop_look:
            self._backdrop_look = look
            await self.remove_children("MapPane")
            if look.half_blocks:
                await self.mount(backdrop(look))

    def _show(self) -> None:
        choices, footnote = self._choices(), self._about_me()
        word = [Span(letter, ink_role(seat)) for seat, letter in enumerate("Whomp")]
        logo = [
            *big_letters(word, self.session.look.unicode),
            [dim("Two strategy games on one world")],
        ]
        room = self.app.size.height - _FRAME_ROWS - len(choices) - len(footnote)
        self._logo.show(logo if len(logo) <= room else [word])
        self._logo.display = room > 0
        if choices != self._list.choices:
            self._list.offer(choices)
        self._footnote.display = bool(footnote)
        self._footnote.show(footnote)

    def _about_me(self) -> list[Line]:
        if not self.session.is_hosted:
            return []
        greeting, name = self.session.greeting, self.session.settings.name
        said = [line("You are ", bold(name), ".")]
        if code := greeting.rejoin_code:
            said = [line("You are ", bold(name), ". Your rejoin code: ", Span(code, "title"))]
            said.append([dim("Note it down: it brings you back to your games.")])
        elif greeting.is_unnamed:
            said[0].append(dim(" To change that, choose Account."))
        if taken := greeting.taken_name:
            how = "choose Rejoin" if code else "link this device under Account"
            said.append([Span(f"{taken} is taken. If that is you, {how}.", "warn")])
        if self._agenda.ended_meanwhile:
            said.append([bold(self._agenda.ended_meanwhile)])
        if self._agenda.message:
            said.append([Span(self._agenda.message, "accent")])
        return [row for text in said for row in wrap(text, _HOSTED_WIDTH)]

    def _waiting(self) -> list[Choice[str]]:
        """Return the menu's entries for the turns and invitations that wait for this player."""
        choices, turns, invitations = [], self._agenda.turns, self._agenda.invitations
        if turns:
            left = turns[0].deadline and f", {duration(turns[0].deadline - time.time())} left"
            note = [Span(f"{turns[0].game.title()}{left or ''}", "accent")]
            choices.append(
                Choice(f"Your turn in {counted(len(turns), 'game')}", "next_turn", "y", note)
            )
        if invitations:
            note = [Span(f"from {', '.join(invitations[0].players)}", "accent")]
            choices.append(Choice(counted(len(invitations), "invitation"), "invitation", "i", note))
        return choices

    def _choices(self) -> list[Choice[str]]:
        """Return the menu's entries. The value of each is the name of an action."""
        overview, hosted, choices = self._overview, self.session.is_hosted, self._waiting()
        if overview and overview.latest:
            choices.append(Choice("Continue", "continue", "c", _about(overview.latest)))
        choices.append(Choice("Quick play", "quick_play", "p", self._about_quick_play()))
        choices.append(Choice("Play alone" if hosted else "New game", "new_game(False)", "n"))
        choices += _solo_choices(self._summary or SoloSummary())
        if hosted:
            others = self._agenda.others_online
            company = f"the lobby; {counted(others, 'other')} online" if others else "the lobby"
            choices.append(Choice("Open a table", "new_game(True)", "o"))
            choices.append(Choice("Join or watch", "lobby", "j", [dim(company)]))
        choices.append(Choice("My games" if hosted else "Load", "load", "l"))
        if hosted:
            choices.append(Choice("Leaderboard", "leaderboard", "b", [dim("and past games")]))
        is_new = overview and not (overview.saves or self.session.has_had_lesson)
        welcome = [Span("New here? Start with a lesson", "accent")] if is_new else []
        choices += [Choice("Learn", "learn", "t", welcome), Choice("Settings", "settings", "s")]
        if hosted:
            choices.append(Choice("Account", "account", "a", [dim("link another device")]))
        if self.session.greeting.permissions.allows(Right.REJOIN):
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

    async def action_next_turn(self) -> None:
        await self.link.call(Join(self._agenda.turns[0].table))

    async def action_invitation(self) -> None:
        from whomp.tui.client.dialogs.invitation import invitation_dialog

        async def answer(request: Request[None]) -> None:
            await self.link.call(request)
            await self.fetch_again()

        await self.open_dialog(invitation_dialog(self._agenda.invitations[0]), answer)

    async def action_new_game(self, shared: bool) -> None:
        from whomp.tui.client.screens.new_game import open_new_game

        await open_new_game(self, shared)

    def _about_quick_play(self) -> Line:
        if self._overview is None or self._summary is None:
            return []
        from whomp.tui.client.games.offered_table import quick_table_in_words

        last = self._overview.last_tables.alone
        return [dim(quick_table_in_words(last, self._summary))]

    async def action_quick_play(self) -> None:
        from whomp.tui.client.games.offered_table import start_quick_game

        last = self._overview.last_tables.alone if self._overview else None
        await start_quick_game(self.session, last, self._summary or SoloSummary())

    async def action_puzzle(self) -> None:
        await self.link.call(StartPuzzle())

    async def action_daily(self) -> None:
        from whomp.tui.client.screens.daily import DailyScreen

        await self.app.push_screen(DailyScreen(self.session))

    async def action_record(self) -> None:
        from whomp.tui.client.screens.record import RecordScreen

        await self.app.push_screen(RecordScreen(self.session))

    async def action_leaderboard(self) -> None:
        from whomp.tui.client.screens.leaderboard import LeaderboardScreen

        await self.app.push_screen(LeaderboardScreen(self.session))

    async def action_account(self) -> None:
        from whomp.tui.client.screens.account import AccountScreen

        await self.app.push_screen(AccountScreen(self.session))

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

        dialog = PromptDialog("Your rejoin code", self.session.enter_code, limit=MAX_CODE)
        await self.app.push_screen(dialog)


def _solo_choices(summary: SoloSummary) -> list[Choice[str]]:
    solved = f"{summary.puzzles_solved} solved" if summary.puzzles_solved else ""
    stage = "under way" if summary.dailies_under_way else "new today" if summary.dailies_new else ""
    daily = line(stage and Span(stage, "accent"))
    if summary.days_in_a_row:
        row = f"{counted(summary.days_in_a_row, 'day')} in a row"
        daily.append(dim(f" · {row}" if daily else row))
    ratings = ", ".join(f"{game.title()} {rating:.0f}" for game, rating in summary.ratings.items())
    return [
        Choice("Puzzles", "puzzle", "z", [dim(solved)]),
        Choice("Daily deal", "daily", "d", daily),
        Choice("My record", "record", "m", [dim(ratings)]),
    ]


def _about(entry: Entry) -> Line:
    from whomp.tui.client.games.listing import in_brief

    return [dim(in_brief(entry.summary))] if entry.summary else []
