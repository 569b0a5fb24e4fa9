"""Bots: a view in, an action out. The names exported here are public: see docs/api.md."""

from whomp.ai.bot import Bot, Budget
from whomp.ai.roster import make_bot

__all__ = ["Bot", "Budget", "make_bot"]
