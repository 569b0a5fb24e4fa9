"""What a client may ask of a host's club: about its account, the lobby and results."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from whomp.saves.club.chat import ChatLine
from whomp.saves.club.leagues import LeagueTerms
from whomp.saves.club.results import LeaderboardRow
from whomp.tui.protocol.requests import R, Request, Text
from whomp.tui.protocol.updates import Greeting


class ClubRequest(Request[R], frozen=True):
    """A request to a host's club. It needs the right to play with others."""


# One's own account


class DeviceInfo(Struct, frozen=True):
    id: str
    name: str  # no two of an account's are alike
    fingerprint: str  # a key's
    is_key: bool  # False for a rejoin code or a browser's cookie
    used: float  # Unix time
    in_use: bool  # by this very connection


class ListDevices(ClubRequest[list[DeviceInfo]], frozen=True):
    pass


class RemoveDevice(ClubRequest[None], frozen=True):
    id: Text


class RenameDevice(ClubRequest[None], frozen=True):
    id: Text
    name: Text


class DeleteAccount(ClubRequest[None], frozen=True):
    """Delete one's own account for good, and hang up."""

    name: Text  # the account's, typed to show that this is meant


class NewLinkCode(ClubRequest[str], frozen=True):
    pass


class EnterCode(ClubRequest[Greeting], frozen=True):
    """Enter a link code or, as a guest, the rejoin code of an earlier visit."""

    code: Text


class SetName(ClubRequest[str], frozen=True):
    name: Text


class Mute(ClubRequest[None], frozen=True):
    name: Text
    muted: bool


class Holiday(Struct, frozen=True):
    until: int | None  # Unix time
    days_left: int


class GetHoliday(ClubRequest[Holiday], frozen=True):
    pass


class SetHoliday(ClubRequest[None], frozen=True):
    days: Annotated[int, Meta(ge=0, le=10_000)]  # from now; 0 to come back


# What waits for this player


class WaitingTurn(Struct, frozen=True):
    table: str
    game: str
    round: int
    deadline: int | None  # Unix time
    players: tuple[str, ...]


class TableInfo(Struct, frozen=True):
    id: str
    game: str
    map: str
    players: tuple[str, ...]
    open_seats: int  # that anyone may take
    round: int
    begun: bool
    days: int | None  # as in `Terms`
    rated: bool
    watchers: int
    invites_me: bool
    opener_away: bool = False  # from a live table that waits for players


class Agenda(Struct, frozen=True):
    turns: list[WaitingTurn]  # the nearest deadline first
    invitations: list[TableInfo]
    message: str  # the host's message of the day
    others_online: int
    ended_meanwhile: str = ""  # of the player's last game to end since their last visit
    league_invitations: int = 0


class GetAgenda(ClubRequest[Agenda], frozen=True):
    pass


class Decline(ClubRequest[None], frozen=True):
    table: Text


# The lobby


class PlayerRow(Struct, frozen=True):
    name: str
    doing: str
    is_me: bool
    muted: bool
    away_until: int | None = None  # Unix time


class LobbyView(Struct, frozen=True):
    tables: list[TableInfo]
    online: list[PlayerRow]
    chat: list[ChatLine]


class GetLobby(ClubRequest[LobbyView], frozen=True):
    """Fetch the lobby, and get one `Bulletin` when it next changes."""


class SayInLobby(ClubRequest[None], frozen=True):
    text: Text


class ListPlayers(ClubRequest[list[PlayerRow]], frozen=True):
    """List the players: those online first, and then the most recently seen."""


# Leagues

Role = Literal["", "invited", "entrant", "organiser"]  # "invited" also for one who has its code
PLAYING_ROLES = "entrant", "organiser"
FixtureStage = Literal["to come", "in play", "played", "forfeited"]


class StandingRow(Struct, frozen=True):
    place: int
    name: str
    played: int
    won: int
    points: int
    has_left: bool
    away_until: int | None  # Unix time


class FixtureRow(Struct, frozen=True):
    round: int
    players: tuple[str, ...]  # in their order of play
    stage: FixtureStage
    match_id: str
    winners: tuple[str, ...]
    is_mine: bool


class LeagueInfo(Struct, frozen=True):
    id: str
    terms: LeagueTerms
    round: int  # as in `League`
    rounds: int
    standings: list[StandingRow]
    champions: list[str]
    role: Role
    code: str  # for those who have a role, until it begins
    url: str
    invited: list[str]
    fixtures: list[FixtureRow]  # left out of a list of leagues

    @property
    def is_finished(self) -> bool:
        return self.round > self.rounds


class LeagueRequest(ClubRequest[R], frozen=True):
    pass


class ListLeagues(LeagueRequest[list[LeagueInfo]], frozen=True):
    pass


class CreateLeague(LeagueRequest[str], frozen=True):
    """The answer is its id."""

    terms: LeagueTerms


class GetLeague(LeagueRequest[LeagueInfo], frozen=True):
    league: Text  # here and below, its id or its code


class JoinLeague(LeagueRequest[None], frozen=True):
    league: Text


class InviteToLeague(LeagueRequest[None], frozen=True):
    league: Text
    name: Text


class BeginLeague(LeagueRequest[None], frozen=True):
    league: Text
    confirmed: bool = False


class LeaveLeague(LeagueRequest[None], frozen=True):
    """Decline, or leave. Once it has begun, that forfeits the player's games."""

    league: Text
    confirmed: bool = False


# Results


class GetLeaderboard(ClubRequest[list[LeaderboardRow]], frozen=True):
    pass
