"""What must hold whatever people do. It remembers what they did, and checks the host by that."""

from collections import defaultdict
from typing import NamedTuple

from tests.invariants.world import LIMITS
from whomp.core import WhompError
from whomp.core.packing import pack_state, unpack_state
from whomp.saves.files import read_save
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.permissions import Right


class Saved(NamedTuple):
    stamp: tuple
    match: object
    summary: object

    @property
    def moves(self):
        return [step.move for step in self.match.table.history.steps]


def _counted(result):
    """All of a result that may never change. Names may, and whose account a seat counts for."""
    seats = [
        (p.seat, p.place, p.won, p.quit, p.rating_before, p.rating_after) for p in result.placings
    ]
    return result.rated, result.rounds, sorted(seats)


class Observer:
    def __init__(self, world):
        self._world = world
        self.started = set()  # the games that were dealt, and not copied
        self.helped = set()  # games with a hint, a load, a copy, other seats or house rules
        self.movers = defaultdict(set)  # by game: the seats that a person has moved in
        self.promised = {}  # by file: the moves that a player has been told are saved
        self.may_change = set()  # the files that this step may replace or delete
        self.asides = set()  # what watchers have said at rated games
        self.secrets = {}  # by what was said to a team: the identities in it
        self.banned, self.invited = set(), set()  # identities
        self.removed = {}  # by credential: the identity that it was removed from
        self.struck_off = set()  # the keys that the host took out of the list
        self.locked_out = set()  # listed keys that their owners have removed
        self.saves, self._results, self._endings = {}, {}, {}
        self._places, self._notices_seen = {}, 0

    async def check(self):
        assert self._world.faults == []
        self._check_saves()
        self._check_leagues()
        self._check_holidays()
        self._check_updates()
        self._check_results()
        self._check_visitors()
        self.may_change = set()

    # Saves

    def _check_saves(self):
        before, self.saves = self.saves, {}
        for path in self._world.store.folder.glob("*.whomp"):
            stat, old = path.stat(), before.get(path.name)
            stamp = stat.st_mtime_ns, stat.st_ino
            self.saves[path.name] = (
                old if old and old.stamp == stamp else Saved(stamp, *read_save(path))
            )
        for file, old in before.items():
            new = self.saves.get(file)
            if old.summary.finished and new:
                assert new.moves == old.moves, f"the finished game {file} has changed"
            if file not in self.may_change:
                assert new, f"{file} was deleted unasked"
                kept = old.moves if old.summary.begun else []  # a rated game is dealt as it begins
                assert new.moves[: len(kept)] == kept, f"{file} was replaced unasked"
        for file, moves in list(self.promised.items()):
            if file in self.may_change:
                del self.promised[file]
            else:
                kept = self.saves[file].moves[: len(moves)] if file in self.saves else None
                assert kept == moves, f"{file} lacks what a player was told is saved"

    # Leagues and holidays

    def _check_leagues(self):
        club = self._world.club
        games = {s.match.id: s.match for s in self.saves.values() if s.match.terms.league}
        self.started |= games.keys()
        for league in club.leagues.all():
            accounts = [
                account.id for account in map(club.accounts.get, league.entrants) if account
            ]
            assert league.is_finished or len(set(accounts)) == len(accounts), "it is in twice"
            for number, fixture in enumerate(league.fixtures):
                before = self._places.get((league.id, number), {})
                assert before.items() <= fixture.places.items(), "a league's result has changed"
                self._places[league.id, number] = fixture.places
                match, result = (
                    games.pop(fixture.match_id, None),
                    club.results.get(fixture.match_id),
                )
                assert not match or fixture.round <= league.round, "a round is opened too soon"
                if match and result and not fixture.remaining:
                    counted = {
                        match.seats[each.seat].player: each.place for each in result.placings
                    }
                    assert counted.items() <= fixture.places.items(), "league and record differ"
        assert all(match.terms.void for match in games.values()), "a fixture is played twice"

    def _check_holidays(self):
        sent, club = self._world.notifier.sent, self._world.club
        for notice in sent[self._notices_seen :]:
            if notice.event == "missed" and club.away_until(notice.account):
                query = "SELECT max(start) FROM holidays WHERE account = ?"
                left = club.database.value(query, club.accounts.get(notice.account).id)
                assert club.clock.now() - left < 60, "a turn is missed on holiday"
        self._notices_seen = len(sent)

    # What players are sent

    def _check_updates(self):
        for device in self._world.devices:
            updates, device.unchecked = device.unchecked, []
            for update, game in updates:
                status, state = update.status, unpack_state(game, update.state)
                own = [number for number, seat in enumerate(status.seats) if seat.mine]
                assert status.viewer in (None, *own), f"{device} is shown another's hand"
                hidden = pack_state(game.redact(state, status.viewer))
                assert hidden == update.state, f"{device} is sent what it may not see"
                for readers in filter(None, (self.secrets.get(n.text) for n in update.notes)):
                    assert readers & device.player.identities, f"{device} hears another team"
                if own and not state.over:
                    heard = {note.text for note in update.notes} & self.asides
                    assert not heard, f"{device} hears a watcher during a rated game"
                # An ending that is shown as not saved is lost if the host stops on a full disk.
                if state.over and status.id in self.started and not status.save_fault:
                    self._endings[status.id] = self.winners_shown(status, state)

    def winners_shown(self, status, state):
        return {number for number, seat in enumerate(status.seats) if seat.place and seat.place.won}

    async def check_lists(self, device, other_name):
        """Ask for every list, as `device`, and check that each holds only what it may see."""
        answer, own = device.connection.answer, device.player.identities
        for save in await answer(ask.ListSaves()):
            assert own & set(save.entry.summary.owners), "a list has another player's save"
        for table in (await answer(club.GetLobby())).tables:
            saved = self.saves.get(f"{table.id}-auto.whomp")
            assert table.invites_me or not (saved and saved.summary.code), (
                "a private table is listed"
            )
        results = await answer(solo.ListResults(other_name))
        for result in [*results, *await answer(solo.ListResults(None))]:
            is_own = any(each.account_id == device.player.id for each in result.placings)
            assert result.public or is_own, "a list has another player's private game"
        records = (await answer(solo.GetProfile(other_name))).records
        account = self._world.club.named(other_name).id
        counted = [each for each in results if not each.was_deserted(each.placing_of(account))]
        assert sum(each.played for each in records) == len(counted), "a record and its list differ"

    # Results

    def _check_results(self):
        results = self._world.club.results
        for result_id in results.ids() | self._results.keys():
            result = results.get(result_id)
            assert result, "a result has vanished"
            assert self._results.setdefault(result_id, _counted(result)) == _counted(result)
            assert result_id in self.started, "a copy or a look has been counted"
            people = [p.account_id for p in result.placings if not p.account_id.startswith("bot-")]
            assert len(set(people) - {""}) == len(list(filter(None, people))), "it counts twice"
            self._check_rating(result)
            self._check_one_story(result)

    def _check_rating(self, result):
        assert not (result.rated and result.id in self.helped), "a game with help is rated"
        last = max((each.place for each in result.placings), default=0)
        for each in (each for each in result.placings if each.rating_after is not None):
            change = each.rating_after - each.rating_before
            assert not (each.place == last > 1 and change > 0), "the last has gained"
            assert change >= 0 or each.seat in self.movers[result.id], "a loss without a move"
            has_quit = any(partner.quit for partner in result.partners_of(each))
            assert change >= 0 or each.quit or not has_quit, "punished for a partner who quit"

    def _check_one_story(self, result):
        winners = {each.seat for each in result.placings if each.won}
        if result.placings and result.id in self._endings:
            assert self._endings[result.id] == winners, "the ending and the record differ"
        if result.placings and (saved := self.saves.get(f"{result.id}-auto.whomp")):
            assert saved.summary.finished, "a game has a result, and goes on"
            assert set(self.winners_listed(saved)) == winners, "the list and the record differ"
        for notice in self._world.notifier.sent:
            own = [each for each in result.placings if each.account_id == notice.account]
            if (notice.event, notice.table) == ("result", result.id) and len(own) == 1:
                is_best = own[0].won or self._is_linked(notice.account)
                assert notice.text.startswith("You won") <= is_best, "a notice tells of a win"
                assert own[0].won <= notice.text.startswith("You won") + self._is_linked(
                    notice.account
                )
        query = "SELECT won, rounds FROM dailies WHERE match = ? AND won IS NOT NULL"
        for won, rounds in self._world.club.database.rows(query, result.id):
            (own,) = (each for each in result.placings if not each.account_id.startswith("bot-"))
            assert (won, rounds) == (own.won, result.rounds), "the ranking and the record differ"

    def winners_listed(self, saved):
        return saved.summary.winners

    def _is_linked(self, account_id):
        return len(self._world.club.accounts.identities(account_id)) > 1

    # Who is here

    def objection(self, credential_id):
        """Why, by what players and the host have done, this device must not be connected."""
        world, account = self._world, self._world.account_of(credential_id)
        if account is None:
            return "it has no account"
        identities = world.club.accounts.identities(account.id)
        if self.removed.get(credential_id) in identities:
            return "it was removed from the account"
        if world.is_closed and credential_id in self.struck_off:
            return "the host took it out of the list"
        return self.objection_to_account(account)

    def objection_to_account(self, account):
        world, identities = self._world, self._world.club.accounts.identities(account.id)
        if identities & self.banned:
            return "it is banned"
        listed = {device.credential_id for device in world.devices if device.name in world.listed}
        is_member = identities & self.invited or listed & world.credentials_of(account)
        return "" if is_member or not world.is_closed else "its account is no member"

    def _check_visitors(self):
        for device in self._world.connected:
            objection = self.objection(device.credential_id)
            assert not objection, f"{device} is connected, though {objection}"
            if (status := device.status) and status.shared and not (state := device.state).over:
                own = [number for number, seat in enumerate(status.seats) if seat.mine]
                if any(device.game.still_plays(state, seat) for seat in own):
                    assert status.permissions.allows(Right.RESIGN), f"{device} has no way out"

    # Limits

    def check_refusal_to_start(self, device, error: WhompError):
        """Only a full disk, or a player's own unfinished games and named saves, may stop them."""
        own = [
            s.summary
            for s in self.saves.values()
            if device.player.identities & set(s.summary.owners)
        ]
        over = {save.id for save in own if save.kind == "auto" and save.finished}
        held = [save for save in own if save.kind == "named" or save.id not in over]
        tables = [save for save in held if save.kind == "auto"]
        is_at_limit = len(held) >= LIMITS.saves or len(tables) >= LIMITS.tables
        assert is_at_limit or self._world.is_disk_full, f"{device} may not play: {error}"
