"""The new-game form, and the names that it gives."""

import re

from tests.support.screens import running
from whomp.ai.rivals import RIVALS
from whomp.tui.protocol.requests import Reseat, Start
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec


async def test_house_rules_are_behind_more_and_only_those_that_the_mode_leaves_true(home):
    async with running(home, size=(120, 40)) as player:
        await player.press("n", "down", "right")
        text = await player.sees("A race for crowns")
        assert re.findall(r"(?m)^ +(Game|Map|Players|Mode|More|Crowns) ", text) == [
            *("Game", "Map", "Players", "Mode", "More")
        ]
        await player.press("end", "enter")
        assert not re.search(r"(?m)^ +(Victory|Hold) ", await player.sees("Conquests"))
        await player.press("up", "left")
        await player.sees("Victory")


async def test_a_seat_offers_one_ladder_of_bots(home):
    async with running(home) as player:
        await player.press("n", *["down"] * 7, "enter")
        text = await player.sees("Duckling")
        assert all(rival.title in text for rival in RIVALS.values())
        assert not re.search("Easy|Normal|Hard|Random", text)


async def test_no_two_seats_have_one_name_and_a_bots_name_is_its_own(home):
    seats = Person("Ada"), Person("ada"), BotSeat("hare"), BotSeat("hare"), BotSeat("duckling")
    async with running(home) as player:
        await player.ask(Start(TableSpec("propaganda", seats)))
        await player.decision()
        names = [seat.name for seat in player.scene.status.seats]
        assert names[2:] == ["Green Hare", "Yellow Hare", "Duckling"]
        assert names[0].casefold() != names[1].casefold()
        await player.ask(Reseat(4, BotSeat("heuristic")))
        await player.until(lambda: player.scene.status.seats[4].bot == "heuristic")
        assert "Duckling" not in player.scene.status.seats[4].name
