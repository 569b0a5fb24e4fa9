"""Scenarios on a server: stars, saving and resuming, and each face."""

from tests.support.clients import Client
from tests.support.pages import browsing
from tests.support.screens import visiting
from tests.support.talking import listening
from whomp.core.practice.scenario import stars_for
from whomp.tui.protocol import requests as m
from whomp.tui.protocol import solo
from whomp.tui.protocol.permissions import Right


async def play_to_the_end(client):
    while not client.state.over:
        await client.finish_turn()
    return stars_for(client.status.activity.scenario, client.game, client.state)


async def test_the_best_stars_are_kept_across_a_restart_and_nothing_is_on_the_record(host):
    ada = Client(host.server, "ada")
    await ada.ask(solo.StartScenario("Harvest"))
    assert not (ada.status.rated or ada.may(Right.HINT) or ada.may(Right.RESEAT))
    await ada.finish_turn()
    await ada.leave()
    await host.restart()
    await (ada := Client(host.server, "ada")).ask(m.Resume(f"{ada_game(host)}-auto.whomp"))
    won = [await play_to_the_end(ada)]
    while not any(won):
        await ada.ask(m.Rematch())
        won.append(await play_to_the_end(ada))
    await ada.ask(m.Rematch())
    assert (ada.state.round, ada.state.scores) == (1, (0, 0))
    await ada.ask(m.Resign())
    assert [each.stars for each in await ada.ask(solo.ListScenarios())] == [max(won), *[0] * 15]
    assert [each.stars for each in (await ada.ask(solo.GetProfile())).practice] == [max(won), 0]
    assert await ada.ask(solo.ListResults()) == []
    await ada.refused(solo.StartScenario("mine", b"title: x"), "a host offers only its own")


def ada_game(host):
    (save,) = host.server.store.unfinished_tables()
    assert save.scenario == "The Harvest"
    return save.id


async def test_each_face_lists_briefs_and_ends_a_scenario(host):
    async with visiting(host.server, "ada") as ada:
        await ada.press("e")
        await ada.sees("try this next")
        await ada.press("enter")
        await ada.sees("Your goal: Reach a score")
        await ada.press("enter")
        await ada.sees("rounds left")
        await ada.press("#", "y")
        await ada.sees("Next: The Race for Kyoto")
    async with browsing(host.server, "bea") as bea:
        await bea.choose("Scenarios")
        assert "Hold Siam for 6 rounds" in await bea.open_row("Hold the Pass")
        assert "Hold, 6 rounds left" in await bea.choose("Play")
    async with listening(host.server, "cem") as cem:
        assert "The Harvest, 0 stars, Propaganda" in await cem.says("scenarios")
        said = await cem.says("scenarios hold the pass")
        assert "Your goal: Hold Siam" in said and "Hold, 6 rounds left." in said
