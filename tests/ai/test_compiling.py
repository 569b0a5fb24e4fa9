"""The Hard bot's machine code: where it is kept, and what happens until it is there."""

import asyncio
import threading
from contextlib import closing

import pytest

from tests.support.games import some_match
from whomp.ai import code_cache
from whomp.ai.code_cache import CodeCache
from whomp.ai.runtime import compiler
from whomp.ai.runtime.hints import Hints
from whomp.ai.runtime.pool import BotPool


def fill(cache, compiled):
    def compile_all():
        compiled.append(cache.folder)
        (cache.folder / "hard").mkdir()
        (cache.folder / "hard" / "search.nbc").write_text("machine code")

    cache.fill(compile_all)


@pytest.fixture
def unwritable(tmp_path, monkeypatch):
    """A package that this user, even if it is root, cannot write to."""
    (file := tmp_path / "a file").touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(code_cache, "_IN_PACKAGE", file / "package")
    return file


def test_where_the_package_cannot_be_written_the_code_goes_into_the_data_folder(home, unwritable):
    fill(cache := CodeCache("capitals"), [])
    assert cache.is_whole and cache.folder.parent == home / "compiled"


def test_a_user_with_no_home_gets_a_private_temporary_folder(tmp_path, monkeypatch, unwritable):
    monkeypatch.setenv("WHOMP_HOME", str(unwritable / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    private = CodeCache("capitals").folder.parents[1]
    assert private.parent == tmp_path and private.stat().st_mode & 0o777 == 0o700


def test_code_that_is_damaged_is_compiled_again_and_whole_code_is_not(unwritable):
    cache, compiled = CodeCache("capitals"), []
    for _ in range(2):
        fill(cache, compiled)
    assert len(compiled) == 1
    (cache.folder / "hard" / "search.nbc").write_text("")
    assert not cache.is_whole
    fill(cache, compiled)
    assert len(compiled) == 2 and cache.is_whole


async def test_while_it_compiles_a_hint_is_normals_and_a_wait_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr(compiler, "code_cache", CodeCache)
    monkeypatch.setattr(code_cache, "_IN_PACKAGE", tmp_path / "no code to copy")
    table, shown = some_match().table, asyncio.Queue()
    cache, begun, done = CodeCache("propaganda"), threading.Event(), threading.Event()

    def compile_slowly():
        cache.note_progress(37)
        begun.set()
        done.wait(60)

    other_program = asyncio.create_task(asyncio.to_thread(cache.fill, compile_slowly))
    await asyncio.to_thread(begun.wait)
    with closing(BotPool(1)) as pool:
        hint = await Hints(pool).hint(table, 0)
        assert "Normal" in hint.remark
        table.play(table.state.actor, hint.moves[0])
        waiting = asyncio.create_task(pool.compiler.wait_for("propaganda", shown.put_nowait))
        assert await shown.get() == 30
        cache.note_progress(64)
        assert await shown.get() == 60
        waiting.cancel()
    done.set()
    await other_program
