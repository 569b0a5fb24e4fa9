"""What a player asks of a league: to see it, to start or join it, and to leave."""

import secrets
from asyncio import to_thread

from msgspec.structs import replace

from whomp.core.fixtures import make_fixtures
from whomp.core.options import PRESETS
from whomp.core.registry import new_game
from whomp.core.spelling import read_choice
from whomp.core.text import folded, sanitized
from whomp.saves.club.codes import new_table_code, normalized_code
from whomp.saves.club.leagues import (
    FORFEIT,
    MAX_ENTRANTS,
    MAX_LEAGUE_NAME,
    Fixture,
    League,
    LeagueTerms,
)
from whomp.saves.match import new_id
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.club import PLAYING_ROLES, Role
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.server.club.club import Club
from whomp.tui.server.club.guesses import WrongCode
from whomp.tui.server.club.online import Visit
from whomp.tui.server.server import Server


def standings_of(club: Club, league: League) -> list[ask.StandingRow]:
    return [
        ask.StandingRow(
            place=row.place,
            name=club.name_of(row.identity),
            played=row.played,
            won=row.won,
            points=row.points,
            has_left=row.identity in league.dropped,
            away_until=None if league.is_finished else club.away_until(row.identity),
        )
        for row in league.standings()
    ]


class LeagueRequests:
    """Nothing here waits between reading a league and keeping it, so no change is lost."""

    def __init__(self, server: Server, visit: Visit) -> None:
        self._server, self._club, self._visit = server, server.club, visit
        self._player, self._leagues = visit.player, server.club.leagues

    async def answer(self, request: object) -> object:
        match request:
            case ask.ListLeagues():
                self._visit.follows_lobby = True
                infos = (self._info(league, self._role(league)) for league in self._leagues.all())
                return sorted(infos, key=lambda each: (each.is_finished, not each.role))
            case ask.GetLeague(key):
                self._visit.follows_lobby = True
                league, role = self._find(key)
                fixtures = [self._fixture_row(league, each) for each in league.fixtures]
                return replace(self._info(league, role), fixtures=fixtures)
            case ask.CreateLeague(terms):
                return await self._create(terms)
            case ask.JoinLeague(key):
                self._join(*self._find(key))
            case ask.InviteToLeague(key, name):
                self._invite(*self._find(key), name)
            case ask.BeginLeague(key, confirmed):
                self._begin(*self._find(key), confirmed)
            case ask.LeaveLeague(key, confirmed):
                self._leave(self._find(key)[0], confirmed)
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _role(self, league: League) -> Role:
        own = self._player.identities
        if league.entrants[0] in own and not league.fixtures:
            return "organiser"
        if own.intersection(league.entrants).difference(league.dropped):
            return "entrant"
        return "invited" if own.intersection(league.invited) else ""

    def _find(self, key: str) -> tuple[League, Role]:
        if league := self._leagues.get(key):
            return league, self._role(league)
        with self._club.guesses.counted(self._visit.address, repr(self._player.name)):
            for league in self._leagues.all():
                if league.code == normalized_code(key):
                    return league, self._role(league) or ("" if league.fixtures else "invited")
            raise WrongCode("there is no such league")

    def _info(self, league: League, role: Role) -> ask.LeagueInfo:
        club, code = self._club, league.code if role and not league.fixtures else ""
        return ask.LeagueInfo(
            id=league.id,
            terms=league.terms,
            round=league.round,
            rounds=league.rounds,
            standings=standings_of(club, league),
            champions=list(map(club.name_of, league.champions())),
            role=role,
            code=code,
            url=code and self._server.access.url_of_league(code),
            invited=list(map(club.name_of, league.invited)),
            fixtures=[],
        )

    def _fixture_row(self, league: League, fixture: Fixture) -> ask.FixtureRow:
        name_of, places = self._club.name_of, fixture.places
        return ask.FixtureRow(
            fixture.round,
            tuple(map(name_of, fixture.players)),
            _stage_of(fixture, league),
            fixture.match_id,
            tuple(name_of(player) for player, place in places.items() if place == 1),
            not self._player.identities.isdisjoint(fixture.players),
        )

    def _keep(self, league: League) -> None:
        self._leagues.put(league)
        self._club.leagues_changed.set()
        self._club.online.lobby_changed()

    def _admit(self) -> None:
        """Refuse a player who is in too many leagues, or note that one now mentions them."""
        own = self._leagues.unfinished_of(self._player.identities)
        entered = sum(self._role(league) in PLAYING_ROLES for league in own)
        if entered >= self._server.access.limits.leagues:
            raise Refused(f"you are in {entered} leagues; finish or leave one first")
        self._club.accounts.note_mention(self._player.id, self._club.clock.unix())

    async def _create(self, asked: LeagueTerms) -> str:
        board = await to_thread(self._server.maps.board, asked.map)
        mode = read_choice("mode", asked.mode, PRESETS)
        game = new_game(asked.game, asked.seats, board=board, preset=mode)
        if not folded(name := sanitized(asked.name, MAX_LEAGUE_NAME)):
            raise Refused("a league needs a name")
        running = (league for league in self._leagues.all() if not league.is_finished)
        if any(folded(league.terms.name) == folded(name) for league in running):
            raise Refused(f"there is a league called {name} already")
        self._admit()
        terms = replace(asked, name=name, game=game.name, mode=mode, map=board.name)
        league = League(new_id(), new_table_code(), terms, [self._player.id])
        self._leagues.add(league, board.data)
        self._club.online.lobby_changed()
        return league.id

    def _join(self, league: League, role: Role) -> None:
        if role in PLAYING_ROLES:
            return
        _check_not_begun(league)
        if role != "invited":
            raise Refused("it takes an invitation, or the league's code")
        if len(league.entrants) >= MAX_ENTRANTS:
            raise Refused(f"a league has room for {MAX_ENTRANTS}")
        self._admit()
        league.remove(self._player.identities)
        league.entrants.append(self._player.id)
        self._keep(league)
        news = f"{self._player.name} has joined {league.terms.name}."
        self._club.online.tell(self._club.online.of(league.entrants[0]), news, self._player.id)

    def _invite(self, league: League, role: Role, name: str) -> None:
        club = self._club
        _check_not_begun(league)
        if role not in PLAYING_ROLES:
            raise Refused("join the league first")
        invitee = club.named(name)
        if invitee.is_banned:
            raise Refused(f"{invitee.name} is banned")
        if club.accounts.identities(invitee.id) & {*league.entrants, *league.invited}:
            raise Refused(f"{invitee.name} is in this league, or invited, already")
        if self._player.id not in club.accounts.muted_by(invitee.id):
            league.invited.append(invitee.id)
            club.accounts.note_mention(invitee.id, club.clock.unix())
            self._keep(league)
            news = f"{self._player.name} invites you to the league {league.terms.name}."
            self._server.services.notices.announce_league(league, invitee.id, news)

    def _begin(self, league: League, role: Role, confirmed: bool) -> None:
        _check_not_begun(league)
        if role != "organiser":
            raise Refused(f"{self._club.name_of(league.entrants[0])} starts this league")
        if len(league.entrants) < (needed := league.terms.least_entrants):
            raise Refused(f"it takes {needed} players, and has {len(league.entrants)}")
        if not confirmed:
            raise Unconfirmed(f"With {len(league.entrants)} players? Nobody can join after that.")
        drawn = secrets.SystemRandom().sample(league.entrants, len(league.entrants))
        league.invited = []
        league.fixtures = [
            Fixture(number, tuple(drawn[player] for player in game), new_id())
            for number, games in enumerate(make_fixtures(len(drawn), league.terms.seats), 1)
            for game in games
        ]
        self._keep(league)

    def _leave(self, league: League, confirmed: bool) -> None:
        if league.is_finished:
            raise Refused("that league is over")
        if league.fixtures and self._role(league) and not confirmed:
            raise Unconfirmed("You forfeit the rest of your games in it, and cannot come back.")
        league.remove(self._player.identities)
        self._keep(league)


def _stage_of(fixture: Fixture, league: League) -> ask.FixtureStage:
    if fixture.remaining:
        return "in play" if fixture.round == league.round else "to come"
    came = sum(place != FORFEIT for place in fixture.places.values())
    return "played" if came > 1 else "forfeited"


def _check_not_begun(league: League) -> None:
    if league.fixtures:
        raise Refused("that league has begun")
