"""Playing on from an earlier position, in a copy. The game that it comes from keeps its play."""

from asyncio import to_thread

from msgspec.structs import replace

from whomp.core.table import fresh_seed
from whomp.core.text import round_name
from whomp.saves.codec import summary_of
from whomp.saves.entry import file_name
from whomp.saves.envelope import SaveError
from whomp.saves.match import Match, Terms, Unrated
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.server import Server
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.seating import without_others


class Copies:
    def __init__(self, server: Server, player: Player, confirmed: bool) -> None:
        self._server, self._access, self._player = server, server.access, player
        self._saves, self._confirmed = SavedGames(server, player), confirmed

    async def open(self, source: Match, reason: Unrated, keeps_tries: bool = False) -> Room:
        """Return the room of a copy of `source`. Raises `Unconfirmed` if that costs anything.

        An unfinished copy of the same position is used again, so that retries do not pile up.
        """
        origin, earlier = await self._origin(source.id), await self._earlier_try(source)
        if origin and origin.scored:
            raise Refused("a scored try at a daily deal cannot be opened twice")
        is_untouched = earlier and earlier.actions == len(source.table.history.steps)
        replaced = None if keeps_tries or is_untouched else earlier
        self._ask_first(origin, replaced)
        if not (is_untouched or replaced):
            await self._saves.check_space(new_table=True)
        if origin and origin.rated:
            await self._unrate(origin.id)
        if earlier and is_untouched:
            return await self._server.room_of(earlier.id)
        if replaced:
            await self._saves.delete(file_name(replaced.id, "auto"))
        return await self._server.open_new(self._copy_of(source, reason))

    async def _origin(self, match_id: str) -> Summary | None:
        """The game that is being copied, if it is still going on here."""
        if room := self._server.rooms.get(match_id):
            summary: Summary | None = summary_of(room.match)
        else:
            entry = await to_thread(self._server.store.entry, file_name(match_id, "auto"))
            summary = entry.summary if entry else None
        return None if summary is None or summary.finished else summary

    async def _earlier_try(self, source: Match) -> Summary | None:
        server, owner = self._server, self._access.save_owner(self._player)
        tries = await to_thread(server.store.copies_of, source.position_id, owner)
        return next((each for each in tries if not server.is_being_played(each.id)), None)

    def _ask_first(self, origin: Summary | None, replaced: Summary | None) -> None:
        costs = []
        if origin and origin.rated:
            costs.append(f"A copy can show the others' cards, so {origin.name} becomes unrated.")
        if replaced:
            last_try = f"{replaced.name}, in {round_name(replaced.round)}"
            costs.append(f"This replaces your last try from here ({last_try}).")
        if costs and not self._confirmed:
            raise Unconfirmed(" ".join(costs))

    async def _unrate(self, match_id: str) -> None:
        try:
            async with self._server.changing(match_id) as room:
                await room.unrate_for_good("copy")
        except SaveError:  # as when another program is playing it
            self._server.store.locks.note_copied(match_id)

    def _copy_of(self, source: Match, reason: Unrated) -> Match:
        access, player = self._access, self._player
        seats = without_others(source, access.seats(player, source), player)
        terms = access.terms(player, Terms(), listed=False)
        terms = replace(
            terms, unrated_by=reason, copy_of=source.position_id, scenario=source.terms.scenario
        )
        if not access.permissions(player).allows(Right.KNOW_DICE):
            source.table.seed = fresh_seed()  # the same dice would foretell those of its game
        return Match(source.table, seats, source.think, terms)
