"""`whomp prepare`."""

import asyncio
import contextlib
import sys
from collections.abc import Iterable

from whomp.ai.roster import GAME_BOTS
from whomp.core.errors import SetupError


def compile_with_progress(games: Iterable[str]) -> None:
    """Compile the Hard bot for `games`, unless that is done. Raises `SetupError`."""
    from whomp.ai.runtime.compiler import Compiler, getting_ready

    async def compile_one(game: str) -> None:
        def report(percent: int) -> None:
            print(f"{game.title()}: {getting_ready(percent)}", file=sys.stderr)

        if fault := await compiler.wait_for(game, report):
            raise SetupError(f"the Hard bot could not be compiled for {game.title()}: {fault}")

    async def compile_all() -> None:
        await asyncio.gather(*map(compile_one, games))

    with asyncio.Runner() as runner, contextlib.closing(compiler := Compiler()):
        runner.run(compile_all())


def prepare() -> None:
    """Compile the Hard bot now, so that no game has to wait for that."""
    compile_with_progress(GAME_BOTS)
    print("The Hard bot is ready.")
