import aiohttp
import pytest

from tests.support.chromium import chromium


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def browser():
    """To it, whomp.example is this machine, as a page that is not a secure context."""
    with chromium("--host-resolver-rules=MAP *.example 127.0.0.1") as browser:
        yield browser
