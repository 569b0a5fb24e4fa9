"""Compiles the Hard bot ahead of its first game: `python -m whomp.ai.prepare`."""

from concurrent.futures import ProcessPoolExecutor

from whomp.ai.roster import GAME_BOTS, planner_of
from whomp.core.registry import new_game


def prepare(name: str) -> None:
    planner_of(new_game(name, 2)).warm_up()


if __name__ == "__main__":
    with ProcessPoolExecutor(len(GAME_BOTS)) as pool:
        list(pool.map(prepare, GAME_BOTS))
