"""The commands that lead to a table, and those of an account."""

from functools import partial

from msgspec.structs import replace

from whomp.core.options import switch
from whomp.core.registry import GAMES, game_type
from whomp.core.text import counted, duration, round_name
from whomp.saves.club.codes import LINK_SECONDS
from whomp.tui.client.games.listing import deletion_question, game_of, in_brief, stage_of
from whomp.tui.client.games.offered_table import fetch_solo_summary, offered_table, quick_table
from whomp.tui.client.games.terms import terms_in_short
from whomp.tui.client.lines import Line, line
from whomp.tui.client.plain.commands import Command, Offer, Offers
from whomp.tui.client.session import Session
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import TableSpec

_MOST_LISTED = 20


class Menu:
    def __init__(self, session: Session, offers: Offers) -> None:
        self._session, self._call, self._offers = session, session.link.call, offers

    def commands(self) -> list[Command]:
        call, hosted = self._call, Right.PLAY_WITH_OTHERS
        games = " or ".join(name.title() for name in GAMES)
        return [
            Command("play GAME [MAP]", f"{games}, against bots", self._play),
            Command("continue", "your latest game", self._continue),
            Command("games", "your saved games", self._games),
            Command("delete", "one of your saves", self._saves_to_delete),
            Command("puzzle [GAME]", "the next one", lambda game: call(solo.StartPuzzle(game))),
            Command("daily GAME", "the daily deal", lambda game: call(solo.StartDaily(game))),
            Command("turns", "the games and invitations that wait for you", self._turns, hosted),
            Command("tables", "those to join or watch", self._tables, hosted),
            Command("join CODE", "a friend's table", lambda code: call(ask.Join(code)), hosted),
            Command("open GAME [MAP]", "a table for others to join", self._open, hosted),
            Command("name NAME", "change yours", self._rename, hosted),
            Command(
                "link [CODE]", "get a link code, or enter a link or rejoin code", self._link, hosted
            ),
            Command("plain on|off", "whether Whomp always starts as plain text", self._set_plain),
        ]

    async def welcome(self) -> list[Line]:
        greeting, lines = self._session.greeting, [line("Whomp. Type help for the commands.")]
        if not self._session.is_hosted:
            return lines
        agenda, code = await self._call(club.GetAgenda()), greeting.rejoin_code
        rejoin = f" Your rejoin code is {code}." if code else ""
        lines += [line(f"You are {self._session.settings.name}.{rejoin}"), line(agenda.message)]
        return lines + self._waiting(agenda)

    async def _table_for(self, text: str, shared: bool) -> TableSpec:
        """Return the table for "GAME [MAP]": the last one if of that game, or the usual one."""
        name, _, board = text.partition(" ")
        game, me = game_type(name).name, self._session.settings.name
        tables = (await self._call(ask.GetOverview())).last_tables
        last = tables.shared if shared else tables.alone
        last = last if last and last.game == game else None
        maps, summary = (
            await self._call(ask.ListMaps()),
            await fetch_solo_summary(self._session.link),
        )
        if shared:
            spec = offered_table(last, maps, me, True, summary, game)
        else:
            spec = quick_table(last, maps, me, summary, game)
        think = min(spec.think, self._session.greeting.most_think)
        return replace(spec, map=board or spec.map, think=think)

    async def _play(self, text: str) -> None:
        await self._call(ask.Start(await self._table_for(text, shared=False)))

    async def _open(self, text: str) -> None:
        await self._call(ask.Start(await self._table_for(text, shared=True)))

    async def _resume(self, file: str) -> list[Line]:
        async def resume(confirmed: bool) -> None:
            await self._call(ask.Resume(file, confirmed=confirmed))

        return await self._offers.once_confirmed(resume)

    async def _saves_to_delete(self, _: str) -> list[Line]:
        saves = await self._call(ask.ListSaves(0, _MOST_LISTED))
        offers = [(_about_save(save), partial(self._ask_to_delete, save)) for save in saves]
        return self._offers.make(offers) or [line("You have no saves.")]

    async def _ask_to_delete(self, save: ask.SaveInfo) -> list[Line]:
        async def delete() -> list[Line]:
            await self._call(ask.Delete(save.entry.file))
            return [line(f"{save.entry.name} is deleted.")]

        return [line(deletion_question(save)), *self._offers.make([(line("Delete it."), delete)])]

    async def _continue(self, _: str) -> list[Line]:
        if (latest := (await self._call(ask.GetOverview())).latest) is None:
            raise Refused("you have no unfinished game")
        return await self._resume(latest.file)

    async def _games(self, _: str) -> list[Line]:
        entries = [save.entry for save in await self._call(ask.ListSaves(0, _MOST_LISTED))]
        offers = [
            (line(f"{in_brief(each.summary)}."), partial(self._resume, each.file))
            for each in entries
            if each.summary and not each.summary.finished
        ]
        return self._offers.make(offers) or [line("You have no unfinished game.")]

    def _join(self, words: str, table: str) -> Offer:
        return line(words), lambda: self._call(ask.Join(table))

    def _waiting(self, agenda: club.Agenda) -> list[Line]:
        turns = [
            self._join(
                f"Your turn in {turn.game.title()}, {round_name(turn.round)}: "
                f"{', '.join(turn.players)}.",
                turn.table,
            )
            for turn in agenda.turns
        ]
        invited = [self._join(f"Invited: {_about(each)}", each.id) for each in agenda.invitations]
        return self._offers.make([*turns, *invited])

    async def _turns(self, _: str) -> list[Line]:
        return self._waiting(await self._call(club.GetAgenda())) or [line("Nothing waits for you.")]

    async def _tables(self, _: str) -> list[Line]:
        tables = (await self._call(club.GetLobby())).tables[:_MOST_LISTED]
        offers = [self._join(_about(table), table.id) for table in tables]
        return self._offers.make(offers) or [line("No table is open.")]

    async def _rename(self, name: str) -> list[Line]:
        await self._session.set_name(name)
        return [line(f"You are {self._session.settings.name}.")]

    async def _link(self, code: str) -> list[Line]:
        if code:
            await self._session.enter_code(code)
            return await self.welcome()
        code = await self._call(club.NewLinkCode())
        return [line(f"Enter {code} on your other device, within {duration(LINK_SECONDS)}.")]

    async def _set_plain(self, word: str) -> list[Line]:
        is_on = switch("plain").accept(word) == "on"
        await self._session.remember(replace(self._session.settings, plain=is_on))
        return [line(f"From the next start, Whomp uses {'plain text' if is_on else 'the map'}.")]


def _about_save(info: ask.SaveInfo) -> Line:
    save = info.entry.summary
    return line(
        f"{info.entry.name}: {f'{game_of(save)}, {stage_of(save)}' if save else 'unreadable'}."
    )


def _about(table: club.TableInfo) -> str:
    stage = round_name(table.round) if table.begun else counted(table.open_seats, "open seat")
    stage += ", opener away" if table.opener_away else ""
    terms = terms_in_short(table.days, table.rated)
    return f"{table.game.title()} on {table.map}, {terms}, {stage}: {', '.join(table.players)}."
