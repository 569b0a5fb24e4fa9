"""Who may do what. A server has one of these policies, chosen when it starts."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from whomp.saves.club.codes import new_table_code
from whomp.saves.club.names import is_unnamed
from whomp.saves.match import Match, Terms
from whomp.saves.schema import Summary
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.updates import Greeting
from whomp.tui.server.policy.limits import NO_LIMITS, Limits
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.stalling import (
    NOBODY_TO_HAND_OVER,
    objection_to_clock,
    seats_to_hand_over,
)

_NOT_IN_A_SCORED_TRY = dict.fromkeys(
    (Right.HINT, Right.SAVE, Right.LOAD, Right.RESEAT), "not in your one scored try at a daily deal"
)
_NOT_IN_A_SCENARIO = {
    Right.HINT: "a scenario has no hints; ? shows its idea",
    Right.RESEAT: "a scenario's rivals are part of it",
}
_NO_REMATCH = "a rematch is for the players of a finished game"


class Access(ABC):
    limits: Limits
    is_hosted: bool  # whether a table's clocks run
    web_url = ""  # of the page for browsers, once there is one

    @abstractmethod
    def acts_for(self, player: Player, owner: str) -> bool:
        """Whether `player` counts as `owner`, the id that a seat or a table was saved with."""

    @abstractmethod
    def save_owner(self, player: Player) -> frozenset[str] | None:
        """Whose saves `player` sees; None for all of them."""

    @abstractmethod
    def is_shared(self, match: Match) -> bool:
        """Whether people at several terminals play it, or will."""

    @abstractmethod
    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        """The terms of a table that `player` opens."""

    @abstractmethod
    def _refusals(self, player: Player) -> dict[Right, str]:
        """What `player` may not do anywhere, and why."""

    def seats(self, player: Player, match: Match) -> list[int]:
        people = [(n, seat.owner) for n, seat in enumerate(match.seats) if seat.is_person]
        return [number for number, owner in people if self.acts_for(player, owner)]

    def is_opener(self, player: Player, match: Match) -> bool:
        return self.acts_for(player, match.terms.opener)

    def _involves_others(self, match: Match) -> bool:
        """Whether other people play in it, or did so until they resigned."""
        return self.is_shared(match) or (self.is_hosted and match.is_contest)

    def is_kept_by_others(self, player: Player, save: Summary) -> bool:
        """Whether it is the autosave of a table at which someone else has a seat, or a result."""
        others = [owner for owner in save.owners if owner and not self.acts_for(player, owner)]
        return save.kind == "auto" and (bool(others) or (save.contest and self.is_hosted))

    def permissions(self, player: Player) -> Permissions:
        return Permissions(self._refusals(player))

    def greeting(self, player: Player, *notices: str) -> Greeting:
        return Greeting(
            settings=player.settings,
            permissions=self.permissions(player),
            most_think=self.limits.think,
            rejoin_code=player.rejoin_code,
            notices=notices,
            taken_name=player.taken_name,
            is_unnamed=self.is_hosted and is_unnamed(player.name),
            web_url=self.web_url,
        )

    def url_of(self, match: Match) -> str:
        return self.web_url and f"{self.web_url}?table={match.join_key}"

    def url_of_league(self, code: str) -> str:
        return self.web_url and f"{self.web_url}?league={code}"

    def at_table(self, player: Player, match: Match, opener_here: bool, now: float) -> Permissions:
        refusals, terms, shared = self._refusals(player), match.terms, self.is_shared(match)
        opener = self.is_opener(player, match)
        plays = opener or bool(self.seats(player, match))
        if not plays or (self._involves_others(match) and not terms.hints):
            refusals[Right.HINT] = "hints are off at this table"
        if not plays or (self._involves_others(match) and not terms.loading):
            refusals[Right.LOAD] = "loading is off at this table"
            refusals[Right.SAVE] = "loading is off at this table; the game saves itself as it goes"
        if not plays:
            refusals[Right.UNDO] = refusals[Right.SET_ORDERS] = "you are only watching"
        if not opener:
            refusals[Right.SET_PACE] = "the player who opened the table sets the pace"
        if shared or not opener:
            refusals[Right.RESEAT] = "seats are fixed, except at a table that is all your own"
        elif match.is_contest:
            refusals[Right.RESEAT] = "seats are fixed in a game that others have played in"
        elif match.table.state.over:
            refusals[Right.RESEAT] = "the game is over"
        if match.is_contest and match.table.state.over:
            refusals[Right.LOAD] = "the result of this game stands"
        if not terms.begun:
            refusals[Right.SAVE] = "the game has not begun"  # a copy would foretell its dice
        if terms.scored and not match.table.state.over:
            refusals |= _NOT_IN_A_SCORED_TRY
        if terms.scenario:
            refusals |= _NOT_IN_A_SCENARIO
        if terms.league:
            refusals[Right.PAUSE] = "the league would wait for it; take a holiday instead"
        objections = self._objections_to_running(player, match, opener_here, now)
        return Permissions(refusals | {right: why for right, why in objections.items() if why})

    def _objections_to_running(
        self, player: Player, match: Match, opener_here: bool, now: float
    ) -> dict[Right, str]:
        """Map each right to run a table to why `player` lacks it, or to "" if they have it."""
        own, opener = self.seats(player, match), self.is_opener(player, match)
        over, begun = match.table.state.over, match.terms.begun
        played = opener or any(self.acts_for(player, seat.player) for seat in match.seats)
        played = played and (self.is_hosted or not match.is_contest)  # nobody could be invited
        in_play = "" if set(own) & set(match.people_in_play) else "that is for those still in play"
        stage = "the game is over" if over else "" if begun else "the game has not begun"
        if self.is_shared(match):
            pause = resign = stage or in_play
        else:
            pause = "" if opener else "you are only watching"
            alone = "there is nobody to resign to; leave, and delete the game"
            resign = stage or in_play or ("" if match.is_contest or match.bots_in_play else alone)
        waiting = "" if match.open_seats else "no seat is open"
        has_free_seat = match.free_seat(player.identities) is not None
        stallers = seats_to_hand_over(match, own, now)
        partners = [other for seat in own for other in match.table.game.partners_of(seat)]
        has_listener = any(match.seats[other].owner for other in set(partners) - set(own))
        return {
            Right.POINT: stage or ("" if partners else "you have no partner"),
            Right.TEAM_CHAT: "" if has_listener else "you have no partner at another screen",
            Right.PAUSE: pause,
            Right.RESIGN: resign if begun or not (own or opener) else "",
            Right.REMATCH: "" if played and over else _NO_REMATCH,
            Right.BEGIN: _objection_to_beginning(match, opener, bool(own) and not opener_here),
            Right.SIT: "you have a seat" if own else "" if has_free_seat else "no seat is free",
            Right.INVITE: waiting if own or opener else "you are only watching",
            Right.START_CLOCK: stage or objection_to_clock(match, own, now),
            Right.HAND_OVER: stage or ("" if stallers else NOBODY_TO_HAND_OVER),
        }

    def in_replay(self, player: Player, match: Match) -> Permissions:
        refusals = self._refusals(player)
        if not match.table.state.over:
            refusals[Right.REVIEW] = "a game is reviewed once it is over"
            if self._involves_others(match) and not match.terms.hints:
                refusals[Right.PLAY_ON] = "not while the others are still playing this game"
            if match.terms.rated and not self.seats(player, match):
                refusals[Right.PLAY_ON] = "not while this rated game goes on"
            if match.terms.scored:
                refusals[Right.PLAY_ON] = _NOT_IN_A_SCORED_TRY[Right.LOAD]
        elif match.terms.void:
            refusals[Right.REVIEW] = "this game was called off"
        if match.terms.scenario:
            refusals[Right.REVIEW] = "the coach knows nothing of a scenario's goal"
        return Permissions(refusals)


def _objection_to_beginning(match: Match, is_opener: bool, stands_in_for_opener: bool) -> str:
    terms = match.terms
    if terms.begun:
        return "the game has begun"
    if terms.rematch and any(seat.invited for seat in match.open_seats):
        return "a rematch starts once everyone has answered"
    if is_opener or (stands_in_for_opener and not terms.is_slow):
        return ""
    return "the player who opened the table starts the game"


class LocalAccess(Access):
    """One terminal, whose player holds every person's seat and every save."""

    limits, is_hosted = NO_LIMITS, False

    def acts_for(self, player: Player, owner: str) -> bool:
        return True

    def save_owner(self, player: Player) -> None:
        return None

    def is_shared(self, match: Match) -> bool:
        return False

    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        return Terms()

    def _refusals(self, player: Player) -> dict[Right, str]:
        rights = Right.PLAY_WITH_OTHERS, Right.CHAT, Right.REJOIN
        return dict.fromkeys(rights, "that is for games on a host; see whomp serve")


class HostedAccess(Access):
    """A host's policy: players are strangers, each with their own seats and saves."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.is_hosted = limits, True

    def acts_for(self, player: Player, owner: str) -> bool:
        return owner in player.identities

    def save_owner(self, player: Player) -> frozenset[str]:
        return player.identities

    def is_shared(self, match: Match) -> bool:
        people = {seat.owner for seat in match.seats if seat.is_person}  # an open seat counts
        return len(people | {match.terms.opener}) > 1

    def terms(self, player: Player, asked: Terms, listed: bool) -> Terms:
        code = "" if listed else new_table_code()
        return replace(asked.as_chosen(), opener=player.id, code=code, begun=asked.begun)

    def _refusals(self, player: Player) -> dict[Right, str]:
        refusals = {
            Right.USE_FILES: "a host offers only its own saves, maps and bots",
            Right.KNOW_DICE: "a host deals the position and rolls the dice itself",
            Right.ALTER_SAVE: "a host resumes a game as it was saved",
        }
        if not player.rejoin_code:
            refusals[Right.REJOIN] = "only guests have rejoin codes"
        return refusals
