"""Propaganda on the map: tokens and claims, continents and danger."""

from functools import cached_property

from whomp.ai.propaganda import danger
from whomp.core.propaganda.state import UNCLAIMED, Position, owner_of, value_of
from whomp.core.text import counted
from whomp.tui.client.games.picture import OPEN_LAND, RICH_LAND, Label, Landmark, Tile
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.alerts import claim_words, rival_claims
from whomp.tui.client.games.propaganda.wording import tokens_words, values_by_owner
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
    percent,
    rough_percent,
    spoken_as,
    text_of,
)


def token_badges(scene: Scene[Position], tokens: list[int]) -> list[Span]:
    """Return badges for the tokens on one territory, from the widest to the narrowest."""
    first, by_owner = owner_of(tokens[0]), values_by_owner(tokens)
    marks = {owner: scene.letter(owner) if scene.mark(owner) else "●" for owner in by_owner}
    sign = scene.sign(first) if scene.lettered else ""

    def text(gap: str) -> str:
        return gap.join(marks[o] + gap.join(map(str, values)) for o, values in by_owner.items())

    unmarked = [] if scene.mark(first) else [text(" ")[1:]]
    texts = f" {sign}{text(' ')} ", sign + text(" "), *unmarked, sign + text("")
    texts = (*texts, text("")) if sign else texts
    colour, speech = scene.team_colour(first), text_of(tokens_words(scene, tokens))
    return [scene.chip(colour, each)._replace(speech=speech) for each in texts]


class TokensView(MapLayer[Position]):
    @cached_property
    def _rich(self) -> int:
        """The points of the richest unclaimed territory, or -1 if all are worth the same."""
        points, claims = self.scene.board.points, self.state.claims
        free = {points[land] for land, claimer in enumerate(claims) if claimer == UNCLAIMED}
        return max(free) if len(free) > 1 else -1

    def tile(self, land: int, tag: Span | None = None) -> Tile:
        scene, claimer, points = self.scene, self.state.claims[land], self.scene.board.points[land]
        is_rich = claimer == UNCLAIMED and points == self._rich
        if claimer == UNCLAIMED:
            colour = RICH_LAND if is_rich else OPEN_LAND
            worths = [bold(f"◆{points}"), bold(str(points))] if is_rich else [Span(str(points))]
        else:
            mark = scene.mark(claimer) if scene.lettered else ""
            colour, worths = scene.team_colour(claimer), [dim(f"✓{mark}")]
        if not (tokens := self.state.tokens_on(land)):
            wordings: list[Label] = [([], line(worths[0], line(" ", tag) if tag else ""))]
            if tag:
                wordings += [(line(" ", worths[-1]), [tag]), ([], line(worths[-1], " ", tag))]
            return self.labelled(land, colour, wordings, "bold" if is_rich else "")
        badges = token_badges(scene, tokens)
        afters = [line(" ", worth) for worth in worths]
        if claimer != UNCLAIMED and not scene.lettered:
            afters.append([])  # its colour says as much
        if tag:
            afters = [line(" ", worths[-1], " ", tag), line(" ", tag), [tag]]
        wordings = [(after, [badge]) for after in afters for badge in badges]
        if not tag and claimer == UNCLAIMED:  # a code is never cut to make room for points
            rich = [bold(" ◆")] if is_rich else []
            wordings += [(rich, [badge]) for badge in badges]
        weight = sum(map(value_of, tokens)) + (
            20 if scene.reader in set(map(owner_of, tokens)) else 0
        )
        tile = self.labelled(land, colour, wordings, "bold")
        return tile._replace(landmark=Landmark(badges[-1:], weight))

    def describe(self, land: int) -> Wordings:
        scene, claimer = self.scene, self.state.claims[land]
        points = f"{scene.board.points[land]} points"
        parts = [line(bold(scene.land_name(land)), spoken_as("  ", ", "), points)]
        if claimer != UNCLAIMED:
            parts[0] += line(", claimed by ", scene.who(claimer))
        if tokens := self.state.tokens_on(land):
            parts.append(tokens_words(scene, tokens))
        parts.append(scene.borders(land))
        return [joined(dim(" · "), parts[:count]) for count in range(len(parts), 0, -1)]


class Continents(ContinentsView[Position]):
    def worth(self, continent: str) -> tuple[Span, str]:
        board = self.scene.board
        free = sum(
            board.points[at] for at in board.continents[continent] if self.holder(at) is None
        )
        return bold(f"{free:2}p"), f"{counted(free, 'point')} still free"


class DangerView(TokensView):
    title = "Danger"

    def __init__(self, scene: Scene[Position], state: Position) -> None:
        super().__init__(scene, state)
        self._game = rules_of(scene)
        self._seat = state.turn if scene.reader is None else scene.reader

    @cached_property
    def _whomps(self) -> dict[int, list[danger.Whomp]]:
        """The whomps that threaten each territory where the seat has tokens."""
        lands = self.state.tokens_of(self._seat) if self.state.round else []
        return {land: danger.whomps(self._game, self.state, land) for land in lands}

    @cached_property
    def _claims(self) -> dict[int, tuple[float, int]]:
        """For each territory that a rival can claim, the best chance and whose it is."""
        claims = rival_claims(self.scene, self._seat)
        return {claim.land: (claim.chance, claim.rival) for claim in reversed(claims)}

    def _whomp_chance(self, land: int) -> float:
        return danger.chance_of_any(whomp.chance for whomp in self._whomps.get(land, ()))

    def tile(self, land: int, tag: Span | None = None) -> Tile:
        if chance := self._whomp_chance(land):
            tag = tag or Span(rough_percent(chance), "alarm")
        elif land in self._claims:
            chance, rival = self._claims[land]
            tag = tag or self.scene.chip(rival, rough_percent(chance))
        tile = super().tile(land, tag)
        return tile if chance or land in self.state.tokens else tile._replace(light="faded")

    def lit(self, cursor: int) -> list[int]:
        return [self.state.tokens[whomp.token] for whomp in self._whomps.get(cursor, ())]

    def _token_words(self, land: int) -> Wordings:
        scene, tokens = self.scene, self.state.tokens_on(land)
        pushed = max(danger.push_chance(self._game, self.state, token) for token in tokens)
        push = f"pushed {percent(pushed)}" if pushed else "not pushed"
        own = token_badges(scene, tokens)[-1]
        places = [line(own, f" in {scene.land_name(land, short)}") for short in (False, True)]
        if not (whomps := self._whomps[land]):
            said = (
                f" can be {push}, not whomped there" if pushed else " cannot be whomped or pushed"
            )
            return [line(where, said) for where in (*places, [own])]
        whomp = line(" can be whomped ", Span(percent(self._whomp_chance(land)), "warn"))
        token = whomps[0].token
        by = line(" by ", scene.who(owner_of(token), f"'s {value_of(token)}"))
        return [*(line(at, whomp, by, f", {push}") for at in places), line(own, whomp, f", {push}")]

    def describe(self, land: int) -> Wordings:
        if land in self._whomps:
            return self._token_words(land)
        if land in self._claims:
            chance, rival = self._claims[land]
            return claim_words(self.scene, rival, land, chance)
        return super().describe(land)

    def legend(self, cursor: int, width: int, height: int) -> list[Line]:
        scene, claims = self.scene, rival_claims(self.scene, self._seat)
        best = {claim.rival: claim for claim in reversed(claims)}
        said = [
            claim_words(scene, rival, land, chance)
            for chance, _, rival, land in sorted(best.values(), reverse=True)
        ] or [[line("No rival can claim next turn.")]]
        lands = sorted(self._whomps, key=self._whomp_chance, reverse=True)
        items = [*said[: max(1, height - len(lands))], *map(self._token_words, lands)]
        if height <= 2:  # no room to repeat what the status line says of the cursor's territory
            items = [item for item in (*items, *said[1:]) if item != self.describe(cursor)]
        return [first_fitting(item, width) for item in items[:height]]
