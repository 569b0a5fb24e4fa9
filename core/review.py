"""A judgement of one played turn, as the bots make it and the screens show it."""

from msgspec import Struct


class TurnReview(Struct):
    """Changes are in the mover's chance of winning, measured against the bot's own play."""

    chances: list[float]  # by seat, as the turn began
    judged: bool = False
    choices: float = 0.0
    dice: float = 0.0
    worst_at: int = 0  # the move, counted from the start of the turn, where most was given away
    instead: tuple[str, ...] = ()  # the bot's moves from there
