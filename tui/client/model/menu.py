"""The main menu. It is shown before anything has been fetched, so it imports little."""

import time
from functools import partial

from whomp.core.errors import WhompError
from whomp.core.text import counted, time_left
from whomp.tui.client.lines import Line, Span, bold, dim, line
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import Menu, PageAction
from whomp.tui.protocol.club import Agenda
from whomp.tui.protocol.requests import GetOverview, Overview
from whomp.tui.protocol.solo import GetSoloSummary, SoloSummary

_NOTHING_WAITS = Agenda([], [], "", 0)
_ONLY_WITH_A_NOTE = "next", "invitation", "continue"
# The list holds the ways to play. These go in a line below it, so that it stays short.
_ASIDE = "record", "games", "leaderboard", "settings", "account", "rejoin", "quit"


async def solo_summary(client: Client) -> SoloSummary:
    """Fetch the summary, or return an empty one on an error, as one can play without it."""
    try:
        return await client.call(GetSoloSummary())
    except WhompError:
        return SoloSummary()


def front_page(client: Client) -> Opened:
    async def fetch() -> Menu:
        overview = await client.call(GetOverview())
        agenda = await client.fetch_agenda() if client.is_hosted else _NOTHING_WAITS
        return _menu(client, agenda, _notes(client, overview, agenda, await solo_summary(client)))

    return Opened(_menu(client, _NOTHING_WAITS, {}), fetch, is_stale=True)


async def leave_whomp(client: Client) -> None:
    client.end()


def _menu(client: Client, agenda: Agenda, notes: dict[str, Line]) -> Menu:
    labels = {
        "next": f"Your turn in {counted(len(agenda.turns), 'game')}",
        "invitation": counted(len(agenda.invitations), "invitation"),
    } | ({"new": "Play alone"} if client.is_hosted else {"games": "Load"})
    entries, aside = list[PageAction](), list[PageAction]()
    for command in filter(client.allows, client.commands("menu")):
        word, run = command.word, partial(client.run, command)
        if word in notes or word not in _ONLY_WITH_A_NOTE:
            action = PageAction(
                labels.get(word, command.label), run, command.key, notes.get(word, [])
            )
            (aside if word in _ASIDE else entries).append(action)
    text = _about_me(client, agenda) if client.is_hosted else []
    return Menu(title="Whomp", entries=entries, actions=aside, text=text, is_front=True)


def _notes(
    client: Client, overview: Overview, agenda: Agenda, summary: SoloSummary
) -> dict[str, Line]:
    """Return what is said beside each entry, by its command's word."""
    from whomp.tui.client.games.listing import in_brief
    from whomp.tui.client.model.offered_table import quick_table_in_words

    others, solved = agenda.others_online, summary.puzzles_solved
    stage = "under way" if summary.dailies_under_way else "new today" if summary.dailies_new else ""
    in_a_row = f"{counted(summary.days_in_a_row, 'day')} in a row" if summary.days_in_a_row else ""
    is_new = not (overview.saves or client.settings.has_had_lesson)
    first_step = "The next step after a lesson" if client.settings.has_had_lesson else ""
    notes = {
        "play": [dim(quick_table_in_words(overview.last_tables.alone, summary))],
        "scenarios": [
            dim(counted(summary.stars, "star")) if summary.stars else Span(first_step, "accent")
        ],
        "puzzle": [dim(f"{solved} solved" if solved else "")],
        "daily": [Span(stage, "accent"), dim(f" · {in_a_row}" if stage and in_a_row else in_a_row)],
        "tables": [dim(f"the lobby; {counted(others, 'other')} online" if others else "the lobby")],
        "leagues": [Span("you are invited to one", "accent")] if agenda.league_invitations else [],
        "learn": [Span("New here? Start with a lesson", "accent")] if is_new else [],
    }
    for turn in agenda.turns[:1]:
        left = time_left(turn.deadline, time.time())
        notes["next"] = [Span(f"{turn.game.title()}{left}", "accent")]
    for table in agenda.invitations[:1]:
        notes["invitation"] = [Span(f"from {', '.join(table.players)}", "accent")]
    if overview.latest:
        notes["continue"] = [dim(in_brief(save))] if (save := overview.latest.summary) else []
    return notes


def _about_me(client: Client, agenda: Agenda) -> list[Line]:
    greeting, said = client.greeting, [line("You are ", bold(client.settings.name), ".")]
    if code := greeting.rejoin_code:
        said[0] += line(" Your rejoin code: ", Span(code, "title"))
        said.append([dim("Note it down: it brings you back to your games.")])
    elif greeting.is_unnamed:
        said[0].append(dim(" To change that, choose Account."))
    if taken := greeting.taken_name:
        how = "choose Rejoin" if code else "link this device under Account"
        said.append([Span(f"{taken} is taken. If that is you, {how}.", "warn")])
    news = bold(agenda.ended_meanwhile), Span(agenda.message, "accent")
    return said + [[span] for span in news if span.text]
