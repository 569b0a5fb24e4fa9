"""The commands of a game in play, and its ending."""

import contextlib
from functools import partial

from whomp.saves.envelope import SaveError
from whomp.saves.settings import PACES, Pace
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.terms import way_out_question
from whomp.tui.client.lines import dim
from whomp.tui.client.model.pages import Menu, PageAction, Question
from whomp.tui.client.model.replay import open_replay
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import DailyStatus


def _require_own_decision(table: TableSession) -> None:
    table.require_decision()
    if table.decision.awaits_next_person:
        raise Refused("first take the keyboard")


async def begin(table: TableSession) -> None:
    await table.call(ask.Begin())


async def undo(table: TableSession) -> None:
    _require_own_decision(table)
    await table.call(ask.Undo(table.scene.revision, table.scene.state.actor))


async def hint(table: TableSession, confirmed: bool = False) -> None:
    _require_own_decision(table)
    if table.scene.status.rated and table.client.face == "web" and not confirmed:  # a stray tap
        text = "With a hint, this game is no longer rated."
        table.client.confirm("Hint", text, "Show a hint", partial(hint, table, True))
        return
    table.message = [dim("Looking for a good move…")]
    table.client.spawn(_fetch_hint(table, table.scene.revision))


async def _fetch_hint(table: TableSession, revision: int) -> None:
    scene = table.scene
    with contextlib.suppress(Stale):
        found = await table.call(ask.Hint(revision))
        table.message = []
        if found.moves and revision == scene.revision:
            actions = [scene.game.parse(move, scene.state) for move in found.moves]
            table.decision.hint = found.moves[0], table.presenter.advise(scene.state, actions)
            table.move_cursor(next(iter(table.marks().targets), scene.cursor))
            if found.remark:
                table.client.say(found.remark, "news")


async def type_move(table: TableSession) -> None:
    _require_own_decision(table)
    game = table.scene.game
    moves = list(dict.fromkeys(map(game.format, game.moves(table.scene.state))))

    def fits(move: str, typed: str) -> bool:
        words = (*move.casefold().split(), move[1:])  # a token may go without its letter
        return all(any(w.startswith(s) for w in words) for s in typed.casefold().split())

    def suggest(typed: str) -> list[str]:
        return [move for move in moves if fits(move, typed)]

    table.client.show(Question(table.play, title="Type a move", suggest=suggest))


async def pause(table: TableSession) -> None:
    await table.call(ask.Pause(not table.scene.has_asked_for_pause))


async def change_pace(table: TableSession, step: int) -> None:
    pace = PACES[max(0, min(PACES.index(table.scene.status.pace) + step, len(PACES) - 1))]
    await set_pace(table, pace)
    table.client.say(f"pace: {pace}", "accent")


async def set_pace(table: TableSession, pace: Pace) -> None:
    """Set the pace at this table, and remember it for later games."""
    await table.call(ask.SetPace(pace))
    await table.client.remember(pace=pace)


async def resign(table: TableSession) -> None:
    way = table.scene.status.way_out

    async def do_it() -> None:
        await table.call(ask.Resign(way))
        if way == "leave-seat":
            table.client.close(table)

    table.client.confirm(*way_out_question(table.scene.status), do_it)


async def leave(table: TableSession, unsaved: bool = False) -> None:
    try:
        await table.call(ask.Leave(unsaved))
    except SaveError as error:
        text = f"Whomp {error}. If you leave now, the moves since the last save are lost."
        table.client.confirm("Not saved", text, "Leave anyway", partial(leave, table, True))
    else:
        table.client.close(table)


async def replay(table: TableSession) -> None:
    await open_replay(table.client, ask.OpenReplay())


async def review(table: TableSession) -> None:
    await open_replay(table.client, ask.OpenReplay(), review=True)


async def rematch(table: TableSession) -> None:
    await table.call(ask.Rematch())


async def copy_result(table: TableSession) -> None:
    if isinstance(daily := table.scene.status.activity, DailyStatus):
        table.client.say(daily.to_share, "copy")


async def _play_on(table: TableSession) -> None:
    await table.call(ask.OpenReplay())
    await table.call(ask.PlayOn(len(table.scene.steps) - 1))


async def ending(table: TableSession) -> Menu:
    """The end of a game. It follows the table, since ratings and offers come after the end."""
    scene, status = table.scene, table.scene.status
    has_won_early = scene.ended_early and any(status.seats[seat].mine for seat in scene.winners)
    may_play_on = has_won_early and any(seat.bot for seat in status.seats)
    offer = ": accept the offer" if status.rematch_offered else ": offer one"
    is_daily = "daily result" in table.scopes
    may_rematch = not is_daily and table.permissions.allows(Right.REMATCH)
    offers = (
        ("Review: learn from your mistakes", review, "r", not status.called_off),
        ("Play on against the bots, in a copy", _play_on, "p", may_play_on),
        ("Copy the result, to share", copy_result, "c", is_daily),
        (f"Rematch{offer * status.shared}", rematch, "n", may_rematch),
        ("Replay", replay, "R", True),
        ("Leave", leave, "q", True),
    )
    entries = [
        PageAction(label, partial(run, table), key) for label, run, key, does in offers if does
    ]
    return Menu(title="Game over", entries=entries, figure=Ending(table.presenter), is_dialog=True)
