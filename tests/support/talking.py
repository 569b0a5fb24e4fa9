"""Plain text, through pipes or in this process."""

import asyncio
import contextlib
import re
import subprocess

from tests.support.terminal import WHOMP
from tests.support.waiting import PATIENCE, eventually
from whomp.tui.client.lines import spoken
from whomp.tui.client.model.client import Client
from whomp.tui.client.plain.conversation import Conversation
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.requests.local_link import LocalLink

_SPOKEN = re.compile(r"""[\w \n.,:;!?'"()%=/-]*""")


def is_speakable(text):
    """No glyphs, no escape sequences, and forces in figures only where they are to be typed."""
    said = re.sub(r"(?m)^(Menu)?> |^(Hint: |A move is like).*| \([^()]*\)$", "", text)
    return bool(_SPOKEN.fullmatch(said)) and not re.search(r"\d/\d", said)


def piped(lines, *arguments, **options):
    """All that it says to those lines."""
    typed = lines if isinstance(lines, bytes) else "".join(f"{text}\n" for text in lines).encode()
    done = subprocess.run(
        [WHOMP, *map(str, arguments)], input=typed, capture_output=True, timeout=100, **options
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


class Talk:
    """A program that is answered at each prompt."""

    def __init__(self, *command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def listen(self):
        """Up to the next prompt, or the end."""
        data = b""
        while not data.endswith(b"> ") and (more := self.process.stdout.read1()):
            data += more
        self.heard += data.decode()
        return data.decode()

    def says(self, text):
        self.process.stdin.write(f"{text}\n".encode())
        self.process.stdin.flush()
        return self.listen()

    def hears(self, wanted):
        while wanted not in self.heard:
            assert self.listen(), self.heard


class Listener(contextlib.nullcontext):
    """Stands in for the console."""

    def __init__(self):
        super().__init__()
        self.heard, self._prompted, self._on_line = "", asyncio.Event(), None

    def say(self, lines):
        self.heard += "".join(f"{spoken(said)}\n" for said in lines)

    def ask(self, prompt, on_line):
        self._on_line = on_line
        self._prompted.set()

    async def says(self, text):
        """Return what is said to that line."""
        await asyncio.wait_for(self._prompted.wait(), PATIENCE)
        before = len(self.heard)
        self._prompted.clear()
        self._on_line(text)
        await asyncio.wait_for(self._prompted.wait(), PATIENCE)
        return self.heard[before:]

    async def hears(self, wanted):
        await eventually(lambda: wanted in self.heard)
        return self.heard


@contextlib.asynccontextmanager
async def listening(server, name):
    """Plain text at the menu of a hosted server in this process."""
    person = server.membership.log_in(Arrival(name, credential_id=f"key-{name}"))
    link, listener = LocalLink(lambda: server, person, "instant"), Listener()
    conversation = Conversation(Client(link, server.access.greeting(person), "plain"), listener)
    async with asyncio.TaskGroup() as group:
        group.create_task(conversation.run())
        yield listener
        conversation.stop()
