"""Playing games for tests."""

from contextlib import closing
from random import Random

from whomp.ai import Budget, make_bot
from whomp.core import CHANCE, Table, View, new_game
from whomp.core.capitals.force import read_force
from whomp.core.options import resolve_rules
from whomp.saves.club.database import ClubDatabase
from whomp.saves.codec import Encoder
from whomp.saves.entry import file_name
from whomp.saves.files import write_save
from whomp.saves.match import Match, Seat


def play(game, state, *moves):
    """Check and apply moves in notation, dice included. Returns the events."""
    events = []
    for move in moves:
        action = game.parse(move, state)
        game.check(state, action)
        game.apply(state, action, events)
        game.validate(state)
    return events


def refusal(game, state, move):
    return game.objection(state, game.parse(move, state))


def bot_move(level, view, seed=0, simulations=0):
    budget = Budget(rng=Random(seed), simulations=simulations)
    return make_bot(level, view.game.name).choose(view, budget)


def advance(table, level="heuristic", until=lambda state: False, rounds=200):
    while not (table.state.over or table.state.round > rounds or until(table.state)):
        seat = table.state.actor
        table.play(seat, bot_move(level, table.view(seat), table.bot_seed()))
    return table


def random_positions(game, seed, count):
    """Each position of a seeded game, with the action taken in it. Half the moves are sensible."""
    rng, state = Random(seed), game.start()
    greedy = make_bot("greedy", game.name)
    for _ in range(count):
        if state.over:
            return
        if state.actor == CHANCE:
            action = game.chance(state, rng)
        elif rng.random() < 0.5:
            action = game.random_move(state, rng)
        else:
            action = greedy.choose(View(game, state, state.actor), Budget(rng=rng))
        yield state.copy(), action
        game.apply(state, action)


def as_match(table, bots=("heuristic",)):
    """`table` with a person in the first seat."""
    orders = resolve_rules(table.game.standing_orders, {})
    others = [bots[n % len(bots)] for n in range(table.game.players - 1)]
    seats = [
        Seat("Ada", orders=orders),
        *(Seat(f"Bot{n}", b, orders=orders) for n, b in enumerate(others, 1)),
    ]
    return Match(table, seats, think=0.05)


def some_match(name="propaganda", players=2, seed=1, until=None, **options):
    table = Table(new_game(name, players, **options), seed)
    return as_match(
        advance(table, until=until or (lambda s: s.round >= 3 and s.actor == s.turn == 0))
    )


def store_match(home, match, kind="auto", name=""):
    if match.identities:  # a host's saves never lie without its database
        with closing(ClubDatabase(home)) as database:
            database.fact("any")
    path = home / "saves" / file_name(match.id, kind, name)
    write_save(path, Encoder(match).encode(kind, name))
    return path


def capitals_position(lands, players=2, phase="attack", capitals="Arg Jpn Mad", hands=(), **rules):
    """Red's turn in round 2. `lands` is like {"Per": "R5/0/0"}; the rest hold one Blue infantry."""
    game = new_game("capitals", players, rules=rules)
    board, state = game.board, game.start()
    state.owners, state.units = [1] * board.size, [(1, 0, 0)] * board.size
    for code, text in lands.items():
        state.owners[board.find(code)] = players if text[0] == "N" else "RBGYPT".index(text[0])
        state.units[board.find(code)] = read_force(text[1:] or "1")
    state.capitals = tuple(map(board.find, capitals.split()))[: game.sides]
    state.hands = tuple(
        tuple(sorted(game.parse(f"draw {card}", state).card for card in hand.split()))
        for hand in (*hands, *[""] * players)[:players]
    )
    state.order, state.unplaced = tuple(range(players)), ((0, 0, 0),) * players
    state.actor, state.round, state.phase = 0, 2, phase
    game.validate(state)
    return game, state


def position_match(game, state):
    return as_match(Table(game, 1, state))


def propaganda_match(fields, players=2, **rules):
    """Red's turn, unless `fields` of the position's text say otherwise."""
    game = new_game("propaganda", players, rules=rules)
    usual = f"round=3 order={'RBGYPT'[:players]} turn=R phase=move dice=4,5 budget=9"
    given = dict(field.split("=") for field in f"{usual} {fields}".split())
    text = " ".join(map("=".join, given.items()))
    return position_match(game, game.parse_position(f"propaganda seats={players} {text}"))


def fight_on(table):
    """Roll the battle at hand to its end, with everyone defending."""
    while table.state.battle:
        table.play(table.state.actor, table.game.moves(table.state)[0])
