"""Today's deal of each game, and on a host how everyone did."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from whomp.ai.roster import BOT_TITLES
from whomp.tui.client.base_screen import COPIED, Page
from whomp.tui.client.lines import Line, Span, bold, column, dim, line
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.text import Lines, content
from whomp.tui.protocol.solo import DailyDeal, GetDailies, StartDaily
from whomp.tui.protocol.updates import DailyResult

_RULES = (
    "Everyone gets the same board, rivals and dice until midnight UTC. Your first try is scored, "
    "and has no hints. You can leave it and come back. The result to share has a sign for each "
    "round: + ahead, = level, - behind."
)


class DailyScreen(Page):
    BINDINGS = [Binding("c", "copy", "copy my result")]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._heading, self._list, self._about = Lines(id="heading"), ChoiceList[int](), Static()
        self._deals: list[DailyDeal] = []

    def compose(self) -> ComposeResult:
        about = VerticalScroll(self._about, id="about", can_focus=False)
        yield from (self._heading, self._list, about, BindingsBar())

    async def on_mount(self) -> None:
        await self.fetch_again()
        unplayed = (n for n, deal in enumerate(self._deals, 1) if not _result(deal))
        self._list.highlighted = next(unplayed, 1) - 1

    async def fetch_again(self) -> None:
        with self.refusals_shown():
            self._deals = await self.link.call(GetDailies())
            self._heading.show([line(Span("Daily deal", "title"), dim(f"  {self._deals[0].day}"))])
            self._list.change(
                Choice(deal.game.title(), number, str(number), _progress(deal))
                for number, deal in enumerate(self._deals, 1)
            )
            self.on_option_list_option_highlighted()

    @property
    def _chosen(self) -> DailyDeal | None:
        return self._deals[self._list.chosen - 1] if self._list.chosen else None

    def on_option_list_option_highlighted(self) -> None:
        if deal := self._chosen:
            self._about.update(content(_about(deal)))
            self.refresh_bindings()

    async def on_option_list_option_selected(self) -> None:
        with self.refusals_shown():
            if deal := self._chosen:
                await self.link.call(StartDaily(deal.game))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or bool(self._chosen and _result(self._chosen))

    def action_copy(self) -> None:
        if self._chosen and (result := _result(self._chosen)):
            self.app.copy_to_clipboard(result.to_share)
            self.say(COPIED)


def _result(deal: DailyDeal) -> DailyResult | None:
    score = deal.own_try and deal.own_try.score
    return DailyResult(deal.game, deal.day, score) if score else None


def _progress(deal: DailyDeal) -> Line:
    table = f"{deal.map}, v {' and '.join(BOT_TITLES[rival] for rival in deal.rivals)}"
    if result := _result(deal):
        stage = Span(result.score.words, "good" if result.score.won else "dim")
    elif deal.own_try and not deal.is_under_way:
        stage = dim("given up")
    else:
        stage = Span("under way" if deal.is_under_way else "not played yet", "accent")
    return line(column(table, 38), stage)


def _about(deal: DailyDeal) -> list[Line]:
    rows = [line(), [dim(_RULES)], line()]
    if result := _result(deal):
        rows += [line(bold(result.to_share)), [dim("Another try is for practice.")], line()]
    for place, each in deal.ranking:
        name = (bold if each == deal.own_try else Span)(column(each.name, 18))
        words, course = (each.score.words, each.score.course) if each.score else ("", "")
        rows.append(line(dim(f"{place:3}  "), name, column(words, 33), dim(course)))
    return rows
