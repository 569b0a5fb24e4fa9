"""The file of `whomp serve --allow`."""

import contextlib
import time

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hosting import Server, key_of
from whomp.tui.server.host.doors.key_options import RefusedLine, read_line

MENU = "Play alone"
NOW = 1_900_000_000  # 2030-03-17 17:46:40 UTC


def line(name, options=""):
    return f"{options} {key_of(name).export_public_key().decode()}".strip()


@pytest.mark.parametrize(
    ("options", "address", "objection"),
    [
        ("", "10.1.2.3", None),
        ('expiry-time="20200101"', "10.1.2.3", "it has expired"),
        ('Expiry-Time="20310101"', "10.1.2.3", None),
        ('expiry-time="203003171746Z"', "10.1.2.3", "it has expired"),
        ('expiry-time="20300317174641Z"', "10.1.2.3", None),
        ('expiry-time="20200101",expiry-time="20990101"', "10.1.2.3", "it has expired"),
        ('from="10.0.0.0/8"', "10.1.2.3", None),
        ('FROM="10.0.0.0/8"', "11.1.2.3", "it is not for that address"),
        ('from="10.0.0.0/8,!10.1.*"', "10.1.2.3", "it is not for that address"),
        ('from="*,!10.1.2.4"', "10.1.2.3", None),
        ('from="!10.1.2.4"', "10.1.2.3", "it is not for that address"),
        ('from="10.1.2.?,FE80::/10"', "fe80::1%eth0", None),
        ('from="10.*",from="11.*"', "10.1.2.3", "it is not for that address"),
        ("restrict,pty", "10.1.2.3", None),
        ('no-port-forwarding,no-X11-forwarding,permitopen="a:1, b"', "10.1.2.3", None),
    ],
)
def test_options_that_are_enforced(options, address, objection):
    allowed = read_line(line("ada", options) + " Zoë's laptop")
    assert allowed.key.public_data == key_of("ada").public_data
    assert allowed.objection(address, NOW) == objection


def test_an_expiry_without_z_is_in_the_hosts_time_zone(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-9")
        time.tzset()
        expires = read_line(line("ada", 'expiry-time="20300318024640"')).expires
    time.tzset()
    assert expires == NOW


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('command="backup"', "cannot enforce the option command"),
        ('environment="A=b"', "environment"),
        ("cert-authority", "cert-authority"),
        ("verify-required", "verify-required"),
        ('expiry-tiem="20200101"', "expiry-tiem"),
        ("restrict", "add the option pty"),
        ("no-pty", "add the option pty"),
        ('expiry-time="2020-01-01"', "expiry-time must be like"),
        ('expiry-time="20201301"', "expiry-time must be like"),
        ("expiry-time", "expiry-time must be like"),
        ("expiry-time=20200101", "malformed"),
        ('from="*,!bad.example"', "'bad.example' is not one"),
        ('from="10.0.0.1/8"', "is not one"),
        ('from=""', "is not one"),
        ('from="10.*', "malformed"),
        ('from="10.*" no-pty', "malformed"),
    ],
)
def test_options_that_refuse_the_line(options, cause):
    with pytest.raises(RefusedLine, match=cause):
        read_line(line("ada", options))


@given(st.integers(0, 110), st.integers(0, 9), st.text(max_size=4))
def test_a_damaged_line_is_a_key_or_is_refused(at, cut, junk):
    whole = line("ada", 'expiry-time="20200101"')
    with contextlib.suppress(RefusedLine):
        allowed = read_line(whole[:at] + junk + whole[at + cut :])
        assert allowed.key.public_data


async def is_refused(server, name):
    try:
        (await server.connect(key_of(name))).close()
    except asyncssh.PermissionDenied:
        return True
    return False


async def test_bad_lines_are_skipped_and_logged_by_number(tmp_path):
    lines = ["=== friends ===", line("ada"), line("bea", 'expiry-time="20200101"'), '"']
    lines += [line("cy", 'from="10.0.0.0/8"'), line("di", 'command="x"'), line("ed")[:50]]
    lines += ["# \x0c" + line("flo"), line("gus", 'from="127.0.0.1"')]
    keys = tmp_path / "keys"
    keys.write_bytes(b"\xef\xbb\xbf" + "\r\n".join(lines).encode() + b" caf\xe9\n\0\0\xff")
    with Server(tmp_path, "--allow", keys) as server:
        names = "ada", "bea", "cy", "di", "ed", "flo", "gus"
        assert [name for name in names if not await is_refused(server, name)] == ["ada", "gus"]
    skipped = [number for number in range(1, 11) if f"line {number} is skipped" in server.log]
    assert skipped == [1, 4, 6, 7, 10] and server.log.count("is skipped") == 5
    assert "it has expired (line 3)" in server.log


async def test_a_key_that_is_taken_out_or_expires_is_hung_up_on_and_the_rest_play_on(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text("\n".join(map(line, ("ada", "bea", "cy", "di"))))
    with Server(tmp_path, "--allow", keys) as server:
        ada, bea, cy = [await server.visit(key_of(name)) for name in ("ada", "bea", "cy")]
        without_a_game = await server.connect(key_of("di"))
        for visitor in (ada, bea, cy):
            await visitor.sees(MENU)
        keys.write_text("\n".join(["oops", line("ada"), line("cy", 'expiry-time="20200101"')]))
        for visitor in (bea, cy):
            assert "no longer allowed" in await visitor.farewell()
        await without_a_game.wait_closed()
        await ada.does("s", "Palette")
        keys.write_text("")
        assert "no longer allowed" in await ada.farewell()
        keys.write_text(line("bea"))
        assert not await is_refused(server, "bea")
    assert server.log.count("it is not listed") == 3


async def test_while_the_file_cannot_be_read_nobody_logs_in_and_nobody_is_thrown_out(tmp_path):
    keys = tmp_path / "keys"
    keys.write_text(line("ada"))
    with Server(tmp_path, "--allow", keys) as server:
        ada = await server.visit(key_of("ada"))
        await ada.sees(MENU)
        keys.unlink()
        keys.mkdir()
        assert await is_refused(server, "ada") and "nobody can log in" in server.log
        await ada.does("s", "Palette")
