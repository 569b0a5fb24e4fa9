import pytest

from tests.release.transcripts import RECORDINGS, recorded_moves, transcribe
from whomp.core import new_game

NEWER_EVENTS = {"crowned", "rewarded", "handed"}  # of house rules that the release did not have


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda recording: recording.path.stem)
def test_the_same_seed_and_moves_give_the_same_game(recording):
    expected = recording.path.read_text("utf-8").splitlines()
    assert transcribe(recording, recorded_moves(recording)) == expected


@pytest.mark.parametrize(
    ("game", "verbs", "endings"),
    [
        ("propaganda", "place end declare pass", "call last-claim round-limit"),
        (
            "capitals",
            "place trade depot buy attack defend lose fight press retreat move end",
            "capitals world round-limit",
        ),
    ],
)
def test_the_transcripts_hold_every_move_event_and_ending(game, verbs, endings):
    text = "".join(each.path.read_text("utf-8") for each in RECORDINGS if each.game == game)
    tags = [event.__struct_config__.tag for event in new_game(game, 2).event_types]
    tags = [tag for tag in tags if tag not in NEWER_EVENTS]
    wanted = [f" {verb} " for verb in verbs.split()] + [f'["{tag}"' for tag in tags]
    wanted += [f'["ended","{ending}"]' for ending in endings.split()]
    assert [part for part in wanted if part not in text] == []
