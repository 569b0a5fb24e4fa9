from random import Random

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import advance, some_match
from tests.support.mutants import FIXTURES, mutate, resealed, try_mutant
from whomp.saves import envelope
from whomp.saves.codec import Encoder, decode
from whomp.saves.envelope import SaveError
from whomp.saves.files import write_save
from whomp.saves.schema import FORMAT


@pytest.fixture(scope="module")
def data():
    return Encoder(some_match()).encode("auto")


def changed(data, change):
    fields = msgpack.unpackb(data)
    change(fields)
    return resealed(fields)


def test_there_are_fixtures_of_every_format():
    assert {path.parent.name for path in FIXTURES} == {f"format-{n + 1}" for n in range(FORMAT)}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_fixture_opens_whole_and_plays_out(path):
    match, summary = decode(path.read_bytes())
    table, stage = match.table, path.stem.partition("-")[2]
    phases = {
        "set-up": "place",
        "mid-turn": "move",
        "mid-battle": "losses",
        "mid-push": "push",
        "finished": "over",
    }
    assert (table.state.phase, match.seats[0].name.title()) == (phases[stage], "Ada")
    assert len(table.history.steps) == summary.actions
    assert advance(table).state.winners or match.terms.void


def test_a_save_in_which_a_code_is_anothers_name_replays_as_it_was_played():
    path = FIXTURES[0].with_name("propaganda_with_a_name_for_a_code-finished.whomp")
    stored, table = msgpack.unpackb(path.read_bytes()), decode(path.read_bytes())[0].table
    oakland, oak = stored["setup"]["board"]["territories"][:2]
    assert (oakland["code"], oak["name"]) == ("Oak", "Oak")
    assert any(step[1].endswith(" Oak") for step in stored["steps"])
    assert table.game.board.find("Oak") == 1
    assert list(table.history.walk(0, len(table.history.steps)))[-1][1] == table.state


def test_any_msgpack_reader_can_open_and_reseal_a_save(data):
    fields = msgpack.unpackb(data)
    assert fields["format"] == FORMAT and len(fields["setup"]["board"]["territories"]) == 42
    assert resealed(fields) == data


def test_saving_again_after_more_play_and_an_undo_matches_a_fresh_save():
    match = some_match("capitals", rules={"victory": "world"})
    encoder, table = Encoder(match), match.table
    encoder.encode("auto")
    advance(table, until=lambda state: state.round == 5 and state.phase == "attack")
    table.play(table.state.actor, "end")
    encoder.encode("auto")
    table.undo(table.state.actor)
    loaded = decode(encoder.encode("auto"))[0].table
    assert (loaded.state, loaded.history.steps) == (table.state, table.history.steps)
    assert loaded.history.checkpoints == table.history.checkpoints


def test_every_changed_byte_is_caught(data):
    for at in [*range(60), *range(60, len(data) - 60, 53), *range(len(data) - 60, len(data))]:
        with pytest.raises(SaveError):
            decode(data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :])


@pytest.mark.parametrize(("item", "count"), [(b"x", 32_000_000), ([[]], 4_000_000)])
def test_a_game_too_big_to_open_again_never_replaces_its_save(data, tmp_path, item, count):
    path, big = tmp_path / "game.whomp", changed(data, lambda f: f.update(title=[0] * 5_000_000))
    write_save(path, big)
    with pytest.raises(SaveError, match="outgrown the limits"):
        write_save(path, changed(data, lambda f: f.update(title=item * count)))
    assert path.read_bytes() == big


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "the file is empty"),
        (lambda data: data[:7], "cut short"),
        (lambda data: data[:-100], "cut short"),
        (lambda data: data.replace(b"Ada", b"Eve"), "checksum shows it was altered"),
        (lambda data: b"\x80\x04\x95 a pickle", "not a Whomp save"),
        (lambda data: data + bytes(envelope.MAX_BYTES), "larger than 32 MB"),
        (
            lambda data: changed(data, lambda f: f.update(format=7)),
            f"format 7, and this Whomp reads up to format {FORMAT}",
        ),
        (
            lambda data: changed(data, lambda f: f.update(title=nested(40))),
            "nested more than 16 deep",
        ),
        (lambda data: changed(data, lambda f: f.pop("seed")), "missing required field `seed`"),
        (
            lambda data: changed(data, lambda f: f["position"].update(scores=[99, 0])),
            "impossible game: a score is not the sum",
        ),
        (
            lambda data: changed(data, lambda f: f["position"].update(tokens=[0] * 8)),
            "impossible game: two players share",
        ),
        (lambda data: changed(data, lambda f: f["summary"].update(id="../../x")), "summary.id"),
    ],
)
def test_damage_is_refused_by_name(data, damage, cause):
    with pytest.raises(SaveError, match=cause):
        decode(damage(data))


def test_a_save_resumes_from_its_snapshot_when_its_history_no_longer_replays(data):
    def spoil(fields):
        for step in fields["steps"]:
            step[1] = "a move of another age"

    table = decode(changed(data, spoil))[0].table
    assert table.state == decode(data)[0].table.state
    assert advance(table).state.winners


def test_an_older_format_goes_through_its_migrations(data, monkeypatch):
    monkeypatch.setattr(envelope, "FORMAT", FORMAT + 1)
    monkeypatch.setitem(envelope.MIGRATIONS, FORMAT, lambda fields: fields | {"title": "migrated"})
    assert decode(data)[0].title == "migrated"


@settings(max_examples=250)
@given(st.sampled_from(FIXTURES), st.integers(0, 2**32))
def test_a_mutated_save_is_refused_or_playable(path, seed):
    mutant = mutate(path.read_bytes(), Random(seed))
    assert not try_mutant(mutant) or envelope.is_whole(mutant)
