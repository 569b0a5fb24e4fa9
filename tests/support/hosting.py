"""A real `whomp serve` on loopback, and SSH clients for it."""

import asyncio
import contextlib
import hashlib
import re
import subprocess
import time

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.terminal import WHOMP, Emulator


class Address:
    """A port on loopback, where a test has started a server."""

    def __init__(self, port):
        self.port = port

    def connect(self, key=None, **options):
        return asyncssh.connect(
            "127.0.0.1",
            self.port,
            **{
                "username": "player",
                "known_hosts": None,
                "config": None,
                "agent_path": None,
                "client_keys": [key] if key else None,
                "password": None if key else "",  # lets asyncssh try keyboard-interactive
                **options,
            },
        )

    async def visit(self, key=None, size=(80, 24), term="xterm-256color", **options):
        connection = await self.connect(key, **options)
        process = await connection.create_process(term_type=term, term_size=size, encoding=None)
        return Visitor(connection, process, size if all(size) else (80, 24))


class Server(Address):
    command = (WHOMP,)

    def __init__(self, folder, *arguments, **process_options):
        self._process_options = process_options
        super().__init__(0)
        self._log, self._arguments = folder / "server.log", list(map(str, arguments))
        self.start()

    def start(self):
        with self._log.open("w") as log:
            command = [*self.command, "serve", "--port", str(self.port), *self._arguments]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stderr=log, **self._process_options
            )
        deadline = time.monotonic() + 30
        while not (found := re.search(r"port (\d+), host key", self.log)):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.05)
        self.port = int(found[1])

    def keep_options(self, *arguments):
        """For the next start, such as a port that this one picked."""
        self._arguments = list(map(str, arguments))

    def restart(self, killed=False):
        self.process.kill() if killed else self.process.terminate()
        self.process.wait(20)
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(20)


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def key_of(name):
    """The same key every time, so that a stored folder can have returning players."""
    key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(name.encode()).digest())
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return asyncssh.import_private_key(key.private_bytes(pem, pkcs8, serialization.NoEncryption()))


class Visitor(Emulator):
    def __init__(self, connection, process, size):
        super().__init__(size)
        self.connection, self.process = connection, process
        self.heard = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        with contextlib.suppress(asyncssh.Error, ConnectionError):
            while data := await self.process.stdout.read(1 << 16):
                self.raw += data
                self.heard.set()

    def send(self, keys):
        self.process.stdin.write(keys if isinstance(keys, bytes) else keys.encode())

    async def sees(self, wanted, seconds=40):
        deadline = time.monotonic() + seconds
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"no {wanted!r} in\n{self.text}"
            await asyncio.sleep(0.03)
        return self.text

    async def does(self, keys, wanted):
        self.send(keys)
        return await self.sees(wanted)

    async def farewell(self):
        await asyncio.wait_for(self.reading, 30)
        return self.raw.rpartition(b"\x1b[?1049l")[2].decode(errors="replace")

    def drop(self):
        self.connection.abort()
