"""Capitals' moves for someone who types them: reading short forms, and listing them in words."""

from whomp.ai.capitals.survey import strengths
from whomp.core.capitals import actions as act
from whomp.core.capitals.force import cost
from whomp.core.capitals.state import Position
from whomp.core.game import Action
from whomp.core.notation import split_words
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.advice import advise
from whomp.tui.client.games.capitals.wording import card_words, in_words, odds_line
from whomp.tui.client.games.presenter import ListedMove
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, line, listed

_WITH_A_FORCE = "place", "buy", "attack", "move", "defend", "lose", "retreat"


def _lands_of(move: Action) -> tuple[int, ...]:
    if isinstance(move, act.Attack | act.Move):
        return move.origin, move.target
    return (move.land,) if isinstance(move, act.Place | act.Buy | act.Found) else ()


def _usual(scene: Scene[Position]) -> list[Action]:
    """Return the purchases that the picker would offer, and then the game's usual moves."""
    state, strength = scene.state, strengths(rules_of(scene).options.dice)
    moves = scene.game.moves(state)
    sites = (move.land for move in moves if isinstance(move, act.Buy))
    mixes = (act.Buy(land, strength.best_buy(state.units[land], state.points)) for land in sites)
    return list(dict.fromkeys((*mixes, *moves)))


def read_move(scene: Scene[Position], text: str) -> Action:
    """Parse a typed move. A force left out is all that can go, or the cheapest to lose."""
    words = split_words(text)
    if words[0] not in _WITH_A_FORCE or words[-1][:1].isdigit():
        return scene.game.parse(text, scene.state)
    least = scene.game.parse(f"{text} 1", scene.state)
    alike = (
        m for m in _usual(scene) if type(m) is type(least) and _lands_of(m) == _lands_of(least)
    )
    return next(alike, least)  # if there is none, the rules will say why


def _words(scene: Scene[Position], move: Action) -> Line:
    state, words = scene.state, in_words(advise(scene, scene.state, move).words)
    if isinstance(move, act.Trade):
        return line("trade ", listed([line(card_words(scene, card)) for card in move.cards]))
    if isinstance(move, act.Attack | act.Move):
        words = f"from {scene.land_name(move.origin)}, {words}"
    if isinstance(move, act.Attack):
        return line(words, ": ", odds_line(scene, move.force, state.units[move.target]))
    return line(words)


def usual_moves(scene: Scene[Position], land: int | None) -> list[ListedMove]:
    """List the usual moves, or those that involve `land`: trades, then the biggest stacks'."""
    game, state = scene.game, scene.state
    moves = [m for m in _usual(scene) if land is None or land in _lands_of(m)]
    moves.sort(key=lambda m: -cost(state.units[_lands_of(m)[0]]) if _lands_of(m) else 0)
    moves.sort(key=lambda move: not isinstance(move, act.Trade))
    return [ListedMove(game.format(move), _words(scene, move)) for move in moves]
