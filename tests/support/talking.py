"""Plain text, through pipes."""

import re
import subprocess

from tests.support.terminal import WHOMP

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
