"""Bots of one idea each. The Hard bot is trained and measured against them."""

from whomp.ai.capitals.normal.bot import NormalBot
from whomp.ai.capitals.normal.style import Style


class Rusher(NormalBot):
    """Guards nothing, and goes for the capitals at long odds."""

    style = Style(nerve=0.55, rush=0.3, guard=0, capital=25, crown=30, closing=4, caution=0.1)


class Turtle(NormalBot):
    """Piles up where its new units arrive, and comes out when it cannot lose."""

    style = Style(nerve=0.85, rush=0.8, guard=2, patience=60, wear=4, site=20, homing=1)


class CardHunter(NormalBot):
    """Takes a territory a turn for its card, and a rival's last ones for theirs."""

    style = Style(card=10, land=0.7, rivals_land=0.5, wear=1.2, massing=1)
