"""The list of scenarios, and the table at which one is played."""

from collections.abc import Sequence
from functools import partial

from whomp.core.practice.scenario import MOST_STARS, Scenario
from whomp.core.spelling import read_choice
from whomp.tui.client.games import scenarios as words
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.lines import Line, Span, dim, joined, text_of
from whomp.tui.client.model import playing
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.commands import Scope
from whomp.tui.client.model.pages import Listing, Menu, PageAction, Row, nothing
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol.requests import Resign
from whomp.tui.protocol.solo import ListScenarios, ScenarioInfo, StartScenario


def next_to_try(listed: Sequence[ScenarioInfo], after: str = "") -> ScenarioInfo | None:
    """The easiest that has the fewest stars: of the same game as the one `after`, if any is."""
    game = next((each.game for each in listed if each.scenario.id == after), "")
    others = [each for each in listed if each.scenario.id != after and each.stars < MOST_STARS]

    def difficulty(info: ScenarioInfo) -> int:
        return [each for each in listed if each.game == info.game].index(info)

    return min(others, key=lambda e: (e.stars, e.game != game, difficulty(e)), default=None)


async def open_scenarios(client: Client, name: str = "") -> None:
    async def page() -> Listing:
        listed = await client.call(ListScenarios())
        suggested, stars = next_to_try(listed), sum(each.stars for each in listed)
        return Listing(
            title="Scenarios",
            remark=[dim(f"{stars} of {MOST_STARS * len(listed)} stars")],
            rows=[_row(client, each, each is suggested) for each in listed],
            first_row=suggested.scenario.id if suggested else "",
        )

    if name:
        ids = {each.scenario.title: each.scenario.id for each in await client.call(ListScenarios())}
        await client.call(StartScenario(read_choice("scenario", name, ids.values(), ids)))
    else:
        await client.open(page)


def _row(client: Client, info: ScenarioInfo, is_next: bool) -> Row:
    signs = words.star_signs(info.stars)
    stars = signs[0].speech or "" if client.face == "plain" else text_of(signs)
    cells = (
        info.scenario.title,
        stars,
        f"{info.game.title()}, {info.map}",
        "try this next" * is_next,
    )
    play = PageAction("play", partial(client.call, StartScenario(info.scenario.id)))
    return Row(info.scenario.id, cells, [play])


class ScenarioSession(TableSession):
    _is_briefed = False

    @property
    def scenario(self) -> Scenario:
        assert self.scene.scenario
        return self.scene.scenario

    @property
    def scopes(self) -> list[Scope]:
        return [*(scope for scope in super().scopes if scope != "ending"), "scenario"]

    def badges(self) -> Line:
        stands = text_of(words.how_it_stands(self.scene, self.scenario))
        own = [] if self.scene.state.over else [Span(stands, "accent")]
        return joined(" ", filter(None, (own, super().badges())))

    async def on_top(self) -> None:
        # Plain text has read the briefing out already.
        if not (self._is_briefed or self.scene.state.over or self.client.face == "plain"):
            self._is_briefed = True
            await show_goal(self)
        await super().on_top()

    async def go_on(self) -> None:
        if self.scene.state.over:
            await self.client.open(self._ending)

    async def _ending(self) -> Menu:
        client, is_won = self.client, self.scenario.seat in self.scene.winners
        entries = [PageAction("Try again", partial(try_again, self), "r")]
        if following := next_to_try(await client.call(ListScenarios()), self.scenario.id):
            start = partial(client.call, StartScenario(following.scenario.id))
            go_on = PageAction(f"Next: {following.scenario.title}", start, "n")
            entries.insert(0 if is_won else 1, go_on)
        entries += [
            PageAction("Replay", partial(playing.replay, self), "R"),
            PageAction("Leave", partial(playing.leave, self), "q"),
        ]
        return Menu(
            title=self.scenario.title,
            entries=entries,
            figure=Ending(self.presenter),
            is_dialog=True,
        )


async def show_goal(table: ScenarioSession) -> None:
    text = words.briefing(table.scene, table.scenario)
    if rules := table.presenter.table_rules():
        text += [[], [dim(" ".join(rules))]]
    play = [] if table.client.face == "plain" else [PageAction("Play", nothing)]
    table.client.show(Menu(title=table.scenario.title, text=text, entries=play, is_dialog=True))


async def try_again(table: ScenarioSession) -> None:
    async def give_up_and_start() -> None:
        await table.call(Resign("resign"))
        await playing.rematch(table)

    if table.scene.state.over:
        await playing.rematch(table)
    else:
        table.client.confirm("Start again", "This try ends.", "Start again", give_up_and_start)
