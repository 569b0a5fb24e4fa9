"""`whomp prepare`."""

from concurrent.futures import ProcessPoolExecutor

from whomp.ai.roster import GAME_BOTS, compile_hard_bot


def prepare() -> None:
    """Compile the Hard bot now, so that no game has to wait for that."""
    with ProcessPoolExecutor(len(GAME_BOTS)) as pool:
        list(pool.map(compile_hard_bot, GAME_BOTS))
