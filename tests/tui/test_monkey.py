import pytest

from tests.support.monkey import run_monkey


@pytest.mark.parametrize("seed", [1, 2])
async def test_random_input_breaks_nothing(home, seed):
    visits = await run_monkey(home, seed, 500)
    assert any(page.startswith("BoardScreen") for page in visits)
