"""What a player is told to watch for in their own turn."""

from typing import Literal, NamedTuple

from whomp.core.game import S
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, Wordings, line

URGENT = 0.7  # a threat is urgent from this likelihood on

# What is likely to happen, what could, and what is in the player's own favour.
Tone = Literal["urgent", "threat", "chance"]


class Stake(NamedTuple):
    """What an alert says may happen before the player's next turn."""

    event: Literal["win", "call", "capture"]
    rival: int
    land: int | None = None


class Alert(NamedTuple):
    wordings: Wordings
    tone: Tone
    land: int | None = None  # to mark: where the threat comes from, or what it is to
    stake: Stake | None = None

    @property
    def is_minor(self) -> bool:
        return self.tone == "threat" and self.stake is None


def tone_of(likelihood: float) -> Tone:
    return "urgent" if likelihood >= URGENT else "threat"


def last_turn(scene: Scene[S], seat: int) -> list[Alert]:
    """Say how it stands, if the round limit leaves `seat` no further turn."""
    game, state = scene.game, scene.state
    if game.plays_again(state, seat):
        return []
    leaders, opening = game.leaders(state, range(game.players)), "This is your last turn, and "
    if seat in leaders:
        lead = "you lead." if len(leaders) == len(game.team_of[seat]) else "you share the lead."
        return [Alert([line(opening, Span(lead, "good"))], "chance")]
    leads = Span(scene.agreeing(leaders[0], " leads.", " lead."), "warn")
    said = line(opening, scene.team(leaders[0]), leads)
    return [Alert([said], "urgent", stake=Stake("win", leaders[0]))]
