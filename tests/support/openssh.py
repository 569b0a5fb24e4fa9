"""A club on loopback whose time can be put forward, and its members on the real OpenSSH client."""

import contextlib
import json
import re
import shutil
import subprocess
import sys
from weakref import WeakSet

import pytest

from tests.support import clocks
from tests.support.hosting import Server, key_of
from tests.support.terminal import Terminal, whomp
from tests.support.waiting import wait_for
from whomp.saves.atomic import write_atomically
from whomp.saves.club.codes import key_id

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
MENU = "Play alone"
_OPTIONS = "StrictHostKeyChecking=no UserKnownHostsFile=/dev/null IdentityAgent=none LogLevel=INFO"
_open_screens = WeakSet()


def fingerprint_of(name):
    return key_of(name).get_fingerprint("sha256")


def identity_of(name):
    return key_id(fingerprint_of(name))


class Screen(Terminal):
    def __enter__(self):
        _open_screens.add(self)
        return self

    def read(self, seconds=0.05):
        """The other screens too: an `ssh` whose output is not read passes no keys on."""
        for other in _open_screens:
            if other is not self and other.fd is not None:
                Terminal.read(other, 0)
        return super().read(seconds)

    def does(self, keys, wanted):
        self.send(keys)
        return self.sees(wanted)

    def finds(self, pattern):
        return wait_for(lambda: re.search(pattern, self.text), self.read)[1]

    def farewell(self):
        self.ends()
        return self.raw.rpartition(b"\x1b[?1049l")[2].decode(errors="replace")


class ClubServer(Server):
    def __init__(self, folder, *arguments, **options):
        self._folder, self.ahead = folder, 0
        self.forward(0)
        self.command = sys.executable, clocks.__file__, folder / "ahead"
        super().__init__(folder, *arguments, **options)

    def forward(self, seconds):
        self.ahead += seconds
        write_atomically(self._folder / "ahead", str(self.ahead).encode())

    def ssh(self, name, keys=None):
        """Each name has a key of its own. With no `keys`, it is a guest."""
        command = ["ssh", "-F", "/dev/null", "-p", str(self.port), "-l", name]
        command += [f"-o{option}" for option in _OPTIONS.split()]
        for key in (keys := [name] if keys is None else keys):
            write_atomically(path := self._folder / f"{key}.key", key_of(key).export_private_key())
            command += ["-i", str(path)]
        return [
            *command,
            "-oIdentitiesOnly=yes" if keys else "-oPubkeyAuthentication=no",
            "127.0.0.1",
        ]

    @contextlib.contextmanager
    def visit(self, name, keys=None, wanted=MENU):
        with Screen(*self.ssh(name, keys)) as screen:
            screen.sees(wanted)
            yield screen

    visit_by_library = Server.visit

    def run(self, name, *words, keys=None):
        command = [*self.ssh(name, keys), *words]
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    def turns(self, name):
        return json.loads(self.run(name, "turns", "--json").stdout)

    def __exit__(self, *_):
        super().__exit__()
        assert "Traceback" not in self.log, self.log


def host(*arguments):
    """What `whomp host` prints; as data, with `--json`."""
    done = whomp("host", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if "--json" in arguments else done.stdout.strip()
