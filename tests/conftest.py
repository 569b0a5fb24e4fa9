import gc
import os

import pytest
from hypothesis import settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"
settings.register_profile("quick", deadline=None, derandomize=True, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder and a plain modern terminal."""
    folder = tmp_path / "home"
    for name in ("NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WHOMP_HOME", str(folder))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


@pytest.fixture(autouse=True, scope="session")
def rare_collections():
    """The app asks for frequent ones, to keep frames even; here they took a fifth of the time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gc, "set_threshold", lambda *thresholds: None)
        yield


@pytest.fixture
def run(capsys):
    """Run a command in this process, and return its status, output and errors."""
    from whomp.tui.cli.failure import exit_status
    from whomp.tui.cli.program import run_command

    def run(*arguments):
        status = exit_status(lambda: run_command(list(map(str, arguments))))
        return status, *capsys.readouterr()

    return run
