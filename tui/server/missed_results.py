"""Results that are in a save but not in the database: the program died first, or was older."""

import contextlib
from asyncio import to_thread

from whomp.saves.envelope import SaveError
from whomp.saves.files import read_save
from whomp.tui.server.server import Server

_NEWS_SECONDS = 3 * 86_400


async def count_missed_results(server: Server) -> None:
    counted, store = server.club.results.ids(), server.store
    for match_id, file in (await to_thread(store.files_with_results)).items():
        with contextlib.suppress(SaveError):
            if match_id not in counted:
                match, summary = await to_thread(read_save, store.folder / file)
                is_news = server.club.clock.unix() - summary.saved < _NEWS_SECONDS
                server.club.count_result(match, summary.saved, announced=is_news)
