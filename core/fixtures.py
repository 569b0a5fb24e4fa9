"""Who meets whom in a league, in which round and in which order of play."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement, count, permutations

Fixture = tuple[int, ...]  # its players, in their order of play


def make_fixtures(players: int, seats: int) -> list[list[Fixture]]:
    """Return each round's games. Everyone plays as many, and each place in the order as often.

    With an even number in duels that cannot be, and the two places differ by one game.
    """
    return _duels(players) if seats == 2 else _tables(players, seats)


def _duels(players: int) -> list[list[Fixture]]:
    """All meet once, round a circle of odd size. Its odd one out meets any player beyond it."""
    size = players - 1 + players % 2
    rounds: list[list[Fixture]] = []
    for turn in range(size):
        pairs = [((turn + step) % size, (turn - step) % size) for step in range(1, size // 2 + 1)]
        games: list[Fixture] = [pair if step % 2 else pair[::-1] for step, pair in enumerate(pairs)]
        rounds.append(games + [(turn, size) if turn % 2 else (size, turn)] * (size < players))
    return rounds


def _tables(players: int, seats: int) -> list[list[Fixture]]:
    """Move a pattern of players once round a circle, which puts each in each of its places.

    There are enough patterns for all to meet, and they are chosen to make the meetings even.
    """
    patterns = _patterns(players, seats)
    games = [
        tuple((at + turn) % players for at in each) for each in patterns for turn in range(players)
    ]
    return _in_rounds(games, len(patterns) * seats)


def _patterns(players: int, seats: int) -> list[Fixture]:
    """Two players meet as often as the patterns hold their gap round the circle."""
    by_gaps: dict[tuple[int, ...], Fixture] = {}
    for others in combinations(range(1, players), seats - 1):
        gaps = Counter((one - other) % players for one, other in permutations((0, *others), 2))
        by_gaps.setdefault(tuple(gaps[gap] for gap in range(1, players)), (0, *others))

    def meetings(chosen: Iterable[tuple[int, ...]]) -> list[int]:
        return [sum(times) for times in zip(*chosen, strict=True)]

    choices = (list(combinations_with_replacement(by_gaps, number)) for number in count(1))
    enough = next(filter(None, ([c for c in each if all(meetings(c))] for each in choices)))
    evenest = min(enough, key=lambda chosen: sum(times**2 for times in meetings(chosen)))
    return [by_gaps[gaps] for gaps in evenest]


def _in_rounds(games: list[Fixture], wanted: int) -> list[list[Fixture]]:
    """Share the games out, so that a player has about one in each round."""
    rounds: list[list[Fixture]] = [[] for _ in range(wanted)]
    for number in range(len(games)):
        own = rounds[number % wanted]
        busy = Counter(player for game in own for player in game)
        games.sort(key=lambda game: sum(busy[player] ** 2 for player in game))
        own.append(games.pop(0))
    return rounds
