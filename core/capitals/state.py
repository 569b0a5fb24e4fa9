"""A position in Capitals."""

from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from whomp.core.capitals.force import NONE, Force, plus
from whomp.core.game import Amount, State

HIDDEN = -1  # a card in someone else's hand

Phase = Literal[
    "deal", "place", "depot", "buy", "attack", "defend", "volley", "losses", "fight", "press",
    "move", "draw", "over",
]  # fmt: skip
BATTLE_PHASES = ("defend", "volley", "losses", "fight", "press")


class Battle(Struct):
    """An attack under way. Its units are counted here, not in their territories."""

    origin: int
    target: int
    attackers: Force
    defenders: Force = NONE
    attacker_owes: Amount = 0  # casualties still to be chosen
    defender_owes: Amount = 0


class HeldOver(Struct, frozen=True):
    """Cards that were in hands when the deck ran out. By elimination, everyone knows which."""

    cards: tuple[int, ...]
    counts: tuple[int, ...]  # how many of them each seat holds


class Position(State, kw_only=True):
    owners: list[int]  # the side holding each territory; the neutral follows the last seat
    units: list[Force]
    hands: tuple[tuple[int, ...], ...]  # a card is a territory's index, or one of two wilds
    phase: Phase = "deal"
    capitals: tuple[int, ...] = ()  # by side
    depots: tuple[int, ...] = ()
    unplaced: tuple[Force, ...] = ()  # by seat, during set-up
    crowns: tuple[Amount, ...] = ()  # by seat, where a house rule counts them
    shown: tuple[int, ...] = ()  # cards in hands that everyone has seen
    traded: tuple[int, ...] = ()
    held_over: tuple[HeldOver, ...] = ()  # from each reshuffle, until they are traded
    points: Amount = 0
    conquered: bool = False  # whether this turn has earned a card
    taken: Amount = 0  # this turn's conquests, counted only where a house rule limits them
    arrived: list[tuple[int, Force]] = field(default_factory=list)  # this turn's moves
    battle: Battle | None = None

    def copy(self) -> Self:
        return replace(
            self,
            owners=self.owners[:],
            units=self.units[:],
            arrived=self.arrived[:],
            battle=self.battle and replace(self.battle),
        )

    def lands_of(self, side: int) -> list[int]:
        return [land for land, owner in enumerate(self.owners) if owner == side]

    def capitals_held(self, side: int) -> int:
        return [self.owners[land] for land in self.capitals].count(side)

    def recruiting(self, seat: int) -> list[int]:
        """Where `seat` may buy: its own capital, while held, and its depots."""
        sites = dict.fromkeys((self.capitals[seat], *self.depots))
        return [land for land in sites if self.owners[land] == seat]

    def garrison(self, land: int) -> Force:
        """The units of a territory, with those of it that are in battle."""
        if self.battle and land == self.battle.origin:
            return plus(self.units[land], self.battle.attackers)
        if self.battle and land == self.battle.target:
            return plus(self.units[land], self.battle.defenders)
        return self.units[land]
