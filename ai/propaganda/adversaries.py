"""Bots that play to exploit another. The Hard bot is trained and measured against them."""

from whomp.ai.propaganda.normal.bot import NormalBot


class Blocker(NormalBot):
    """Starts beside a rival, and would rather park a token in its way than gather."""

    spite = 1.5
    crowding = 20.0


class Loner(NormalBot):
    """Starts far from everyone, and races."""

    spite = 0.0
    crowding = -5.0
