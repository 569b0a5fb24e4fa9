"""Saving a game, and the list of saves."""

import time
from functools import partial

from msgspec.structs import replace

from whomp.core.errors import WhompError
from whomp.core.game import State
from whomp.saves.entry import Entry, file_name
from whomp.saves.envelope import DamagedSave, RecoverableSave
from whomp.saves.match import MAX_SAVE_NAME
from whomp.tui.client.games import listing
from whomp.tui.client.games.picture import Picture
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, dim, line, sentence
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.forms import table_options
from whomp.tui.client.model.pages import Listing, PageAction, Paged, Preview, Row
from whomp.tui.client.model.replay import open_replay
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused, Unconfirmed

_PAGE = 150  # saves fetched at a time


async def save(table: TableSession, name: str) -> None:
    async def ask_to_save(confirmed: bool) -> None:
        table.client.say(f"saved as {await table.call(ask.Save(name, confirmed))}", "good")

    await table.client.confirm_if_costly("Save", "Replace it", ask_to_save)


async def save_as(table: TableSession) -> None:
    table.client.ask("Name this save", partial(save, table), MAX_SAVE_NAME)


async def resume(client: Client, request: ask.Resume) -> None:
    """Play on in a save, offering its previous copy if it is damaged."""
    before = client.board
    try:
        await client.call(request)
    except Unconfirmed as cost:
        agreed = partial(resume, client, replace(request, confirmed=True))
        client.confirm("Load", str(cost), "Load it", agreed)
    except RecoverableSave as error:
        text = f"This save cannot be opened: {error}. The copy before it is whole."
        previous = partial(resume, client, ask.Resume(request.file, True, request.paused))
        client.offer("Damaged save", [PageAction("Play on from the previous copy", previous)], text)
    except DamagedSave as error:
        raise DamagedSave(f"that save cannot be opened: {error}") from None
    if request.paused and isinstance(table := client.board, TableSession) and table is not before:
        await table_options(table)


async def continue_latest(client: Client) -> None:
    if (latest := (await client.call(ask.GetOverview())).latest) is None:
        raise Refused("you have no unfinished game")
    await resume(client, ask.Resume(latest.file))


async def load(table: TableSession) -> None:
    await open_saves(table.client, file_name(table.scene.status.id, "quick"))


async def open_saves(client: Client, first: str = "") -> None:
    saves = Paged(lambda skip: client.call(ask.ListSaves(skip, _PAGE)), _PAGE)

    async def page() -> Listing:
        rows = [_row(client, each) for each in await saves.items()]
        total = (await client.call(ask.GetOverview())).saves
        return Listing(
            title="Saved games",
            remark=[dim(str(total) if total else "No saved games yet.")],
            rows=rows,
            widths=(24, 14, 11, 11, 6),
            first_row=first,
            more=saves.more,
        )

    await client.open(page)


async def choose_to_delete(client: Client) -> None:
    if not (saves := await client.call(ask.ListSaves(0, _PAGE))):
        raise Refused("you have no saves")
    entries = [
        PageAction(s.entry.name, partial(_delete, client, s), note=line(", ".join(_cells(s.entry))))
        for s in saves
    ]
    client.offer("Delete a save", entries)


async def _delete(client: Client, info: ask.SaveInfo) -> None:
    async def do_it() -> None:
        await client.call(ask.Delete(info.entry.file))
        client.say(f"that save is {'off your list' if info.kept_by_others else 'deleted'}", "good")

    client.confirm("Delete", listing.deletion_question(info), "Delete it", do_it)


async def _rename(client: Client, entry: Entry) -> None:
    async def answer(name: str) -> None:
        await client.call(ask.Rename(entry.file, name))

    client.ask("New name", answer, MAX_SAVE_NAME, start=entry.name)


def _row(client: Client, info: ask.SaveInfo) -> Row:
    entry, file = info.entry, info.entry.file
    actions = (
        PageAction("open", partial(resume, client, ask.Resume(file))),
        PageAction("replay", partial(open_replay, client, ask.OpenReplay(file)), "v"),
        PageAction("change players", partial(resume, client, ask.Resume(file, paused=True)), "p"),
        PageAction("rename", partial(_rename, client, entry), "r"),
        PageAction("delete", partial(_delete, client, info), "d delete"),
    )
    return Row(file, _cells(entry), actions, partial(_preview, client, entry))


async def _preview(client: Client, entry: Entry) -> Preview:
    try:
        game = await client.call(ask.GetPreview(entry.file))
    except WhompError as error:
        return Preview(None, [[Span(sentence(str(error)), "warn")]])
    presenter = presenter_for(Scene[State](game, client.needs_letters))
    board, view = presenter.scene.board, presenter.views()[0]
    standings = listing.standings(entry.summary, presenter.score_unit) if entry.summary else []
    return Preview(Picture(board, [view.tile(land) for land in range(board.size)]), standings)


def _cells(entry: Entry) -> list[str]:
    """Return a save's row in the list. Its name is shown only if the player chose it."""
    if not (save := entry.summary):
        return [entry.name, "unreadable"]
    what = f"{listing.game_of(save)}, {save.map}"
    if not save.name.startswith(f"{save.game}-{save.id[:6]}"):
        what = f"{save.name}: {what}"
    elif save.kind == "quick":
        what = f"Quick-save: {what}"
    scores = "-".join(
        str(score)
        for n, score in enumerate(save.scores)
        if not any(n in team[1:] for team in save.teams)
    )
    saved = listing.age(time.time() - save.saved, short=True)
    return [what, listing.rivals_of(save), listing.stage_of(save), scores, saved]
