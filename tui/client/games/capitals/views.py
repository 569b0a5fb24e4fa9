"""Capitals on the map: forces, continents and danger."""

from functools import cached_property

from whomp.ai.capitals.danger import Danger
from whomp.core.capitals.state import Position
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.alerts import PROBABLE, stack_words
from whomp.tui.client.games.capitals.wording import force_words
from whomp.tui.client.games.picture import Arrow, Label, Landmark, Tile
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.views import ContinentsView, MapLayer
from whomp.tui.client.lines import (
    Line,
    Span,
    Wordings,
    bold,
    dim,
    first_fitting,
    joined,
    line,
    rough_percent,
    spoken_as,
)

_BIG_STACK = 6  # units; and at least an eighth of the biggest
_CAPITAL_WEIGHT = 10**9


class ForcesView(MapLayer[Position]):
    @cached_property
    def _big(self) -> int:
        return max(_BIG_STACK, max(map(sum, self.state.units)) // 8)

    def _symbol(self, land: int) -> str:
        return "★" if land in self.state.capitals else "◆" if land in self.state.depots else ""

    def _letter(self, land: int) -> str:
        return self.scene.mark(self.state.owners[land])

    def tile(self, land: int, tag: Span | None = None) -> Tile:
        scene, side, total = self.scene, self.state.owners[land], sum(self.state.garrison(land))
        symbol = self._symbol(land)
        text = self._letter(land) + symbol + (str(total) if total < 10_000 else f"{total // 1000}k")
        stands_out = bool(symbol) or total >= self._big
        figures = [bold(text) if total > 1 else dim(text)]
        if stands_out:
            figures = [scene.chip(side, f" {text} "), scene.chip(side, text)]
        wordings: list[Label] = [([], [figure]) for figure in figures]
        if tag:
            wordings = [([], line(figure, " ", tag)) for figure in figures]
            wordings.append(([tag], figures[-1:]))
        tile = self.labelled(land, scene.team_colour(side), wordings, "bold" if stands_out else "")
        if symbol == "★" or total >= self._big:
            weight = total + (_CAPITAL_WEIGHT if symbol == "★" else 0)
            return tile._replace(landmark=Landmark(figures[-1:], weight))
        return tile

    def describe(self, land: int) -> Wordings:
        scene, state = self.scene, self.state
        owner, name = state.owners[land], line(bold(scene.land_name(land)))
        if land in state.capitals:
            founder = state.capitals.index(land)
            name += line(spoken_as(" ★ ", ", "), scene.who(founder, "'s"), " capital")
        elif land in state.depots:
            name += line(spoken_as(" ◆ ", ", a "), "depot")
        units = line(scene.who(owner), f": {force_words(state.garrison(land))}")
        continent = [dim(scene.board.data.territories[land].continent)]
        total = line(scene.who(owner), f": {sum(state.garrison(land))}")
        plain = line(bold(scene.land_name(land)), self._symbol(land))
        choices = (
            (name, units, continent, scene.borders(land)),
            (name, units, continent),
            (name, units),
            (plain, units),
            (plain, total),
        )
        return [joined(dim(" · "), parts) for parts in choices]


class Continents(ContinentsView[Position]):
    def legend(self, cursor: int, width: int, height: int) -> list[Line]:
        rows = super().legend(cursor, width, height)
        if len(rows) < height and not rules_of(self.scene).options.continents:
            rows.append([dim("Bonuses count only with continents=on.")])
        return rows

    def worth(self, continent: str) -> tuple[Span, str]:
        bonus = f"{self.scene.board.data.continents[continent]:+}"
        if rules_of(self.scene).options.continents:
            return bold(bonus), f"{bonus} a turn for all"
        return dim(bonus), f"{bonus} if bonuses were on"


class DangerView(ForcesView):
    title = "Danger"

    def __init__(self, scene: Scene[Position], state: Position) -> None:
        super().__init__(scene, state)
        self._seat = state.turn if scene.reader is None else scene.reader

    @cached_property
    def _danger(self) -> Danger:
        return Danger(rules_of(self.scene), self.state, self._seat)

    @cached_property
    def _origins(self) -> set[int]:
        return {threat.origin for threat in self._danger.to_own.values()}

    def tile(self, land: int, tag: Span | None = None) -> Tile:
        tile = super().tile(land, tag)
        if threat := self._danger.to_own.get(land):
            figure = rough_percent(threat.chance)
            chance = Span(figure, "alarm" if threat.chance >= PROBABLE else "selected")
            symbol = line(tag or bold(self._symbol(land)))
            wordings: list[Label] = [([], line(u, " ", chance)) for _, u in tile.wordings[:2]]
            if sum(self.state.garrison(land)) == 1:
                wordings.append((symbol, line(self._letter(land), chance)))
            else:  # its size matters more than the last letter of its code
                wordings.append(([chance], tile.wordings[-1][1]))
            marked = self.labelled(land, tile.colour, wordings, "bold")
            return marked._replace(landmark=tile.landmark)
        matters = self.state.owners[land] == self._seat or land in self._origins
        return tile if matters else tile._replace(light="faded")

    def lit(self, cursor: int) -> list[int]:
        return [arrow.origin for arrow in self.arrows(cursor)]

    def arrows(self, cursor: int) -> list[Arrow]:
        threat = self._danger.to_own.get(cursor)
        return [Arrow(threat.origin, threat.first, "alarm")] if threat else []

    def _threat_words(self, land: int) -> Wordings:
        threat, scene = self._danger.to_own[land], self.scene
        chance = Span(rough_percent(threat.chance), "warn")
        symbol = self._symbol(land)
        mark = spoken_as(symbol, {"★": ", a capital", "◆": ", a depot"}.get(symbol, ""), "bold")
        name, short = (line(bold(scene.land_name(land, brief)), mark) for brief in (False, True))
        return [
            line(name, ": about ", chance, " from ", stack_words(scene, threat)),
            line(short, ": about ", chance, " from ", stack_words(scene, threat, True)),
            line(short, ": ", chance, " from ", stack_words(scene, threat, True)),
            line(short, ": ", chance, " from ", scene.land_name(threat.origin, True)),
        ]

    def describe(self, land: int) -> Wordings:
        if land in self._danger.to_own:
            return self._threat_words(land)
        if self.state.owners[land] == self._seat:
            name = bold(self.scene.land_name(land))
            return [line(name, ": no rival is likely to reach it next turn")]
        return super().describe(land)

    def legend(self, cursor: int, width: int, height: int) -> list[Line]:
        state, threats = self.state, self._danger.to_own

        def stake(land: int) -> float:
            worth = 100 if land in state.capitals else 10 if land in state.depots else 0
            return threats[land].chance * (worth + sum(state.garrison(land)))

        likely = sum(threat.chance >= PROBABLE for threat in threats.values())
        own = state.owners.count(self._seat)
        lead = line(bold(f"{likely} of your {own}"), " could fall next turn")
        summary = first_fitting([line(lead, ", each by itself."), line(lead, ".")], width)
        # The status line describes the cursor's territory, so a two-row legend leaves it out.
        others = [land for land in threats if land != cursor or height > 2]
        worst = sorted(others, key=stake, reverse=True)[: height - 1]
        return [summary, *(first_fitting(self._threat_words(land), width) for land in worst)]
