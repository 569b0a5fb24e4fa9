from tests.support.monkey import run_monkey


async def test_random_input_breaks_nothing(home):
    """The benchmark of the same name goes on much longer."""
    visits = await run_monkey(home, 1, 300)
    assert any(page.startswith("BoardScreen") for page in visits)
