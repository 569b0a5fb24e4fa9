"""The cards of the fast model."""

from random import randrange

from whomp.ai.capitals.hard.model import NOWHERE, Model, Setting
from whomp.ai.compiling import Ints, compiled
from whomp.core.capitals.cards import MOST_COMPARED, WILD_CARDS

IN_DECK, TRADED = -1, -2


@compiled
def trade_sets(setting: Setting, model: Model, hand: Ints) -> None:
    """Trade while there is a set, in the order of `sets_in`. Each card first founds its depot."""
    seat, kinds, lands = model.turn, setting.card_kinds, setting.graph.lands
    while model.sides[seat].cards >= 3:
        count, best, best_merit, points = 0, (0, 0, 0), 0, 0
        for card in range(lands + WILD_CARDS):
            if model.lands[card].card_holder == seat and count < MOST_COMPARED:
                hand[count] = card
                count += 1
        for first in range(count):
            for second in range(first + 1, count):
                for third in range(second + 1, count):
                    a, b, c = hand[first], hand[second], hand[third]
                    value = setting.set_values[kinds[a], kinds[b], kinds[c]]
                    merit = 3 * value - (b >= lands) - (c >= lands)
                    if merit > best_merit:
                        best, best_merit, points = (a, b, c), merit, value
        if not points:
            return
        model.points += points
        model.sides[seat].cards -= 3
        for card in best:
            land = model.lands[card]
            land.card_holder = TRADED
            if card < lands and land.owner == seat and card != model.sides[seat].capital:
                land.is_depot = True


@compiled
def earns_card(setting: Setting, model: Model) -> bool:
    held = 0
    for seat in range(setting.players):
        held += model.sides[seat].cards
    return model.taken > 0 and held < setting.graph.lands + WILD_CARDS


@compiled
def draw_card(setting: Setting, model: Model) -> None:
    cards, in_deck = setting.graph.lands + WILD_CARDS, 0
    for card in range(cards):
        in_deck += model.lands[card].card_holder == IN_DECK
    for card in range(0 if in_deck else cards):
        if model.lands[card].card_holder == TRADED:
            model.lands[card].card_holder = IN_DECK
    card = NOWHERE
    while card == NOWHERE or model.lands[card].card_holder != IN_DECK:
        card = randrange(cards)
    model.lands[card].card_holder, model.newest_card = model.turn, card
    model.sides[model.turn].cards += 1
