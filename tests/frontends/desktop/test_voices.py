import json
import re
import tomllib

import pytest

from pokerdsl.frontends.desktop.art import voices
from pokerdsl.frontends.desktop.art.voices import FOLDER, INDEX, Speech, speech
from tools.voices.cast import SCRIPTS, lines

LINES = lines()
CARDS_AND_GAMES = (
    r"\b(ace|king|queen|jack|deuce|spade|heart|diamond|club|pair|flush|stud|draw|omaha|chicago|hold'em)s?\b"
)


def test_every_line_has_a_recording():
    assert [line for line in LINES.values() if speech(*line).file is None] == []


def test_no_recording_is_stale():
    assert {file.name for file in FOLDER.iterdir()} <= {INDEX, *(f"{name}.ogg" for name in LINES)}
    assert json.loads((FOLDER / INDEX).read_text(encoding="utf-8")).keys() <= LINES.keys()


def test_the_recordings_take_at_most_five_megabytes():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) <= 5_000_000


def test_a_lip_track_lasts_as_long_as_its_mono_recording():
    for line in LINES.values():
        said = speech(*line)
        ogg = said.file.read_bytes()
        header, last_page = ogg.index(b"\x01vorbis"), ogg.rindex(b"OggS\x00\x04")
        channels, rate = ogg[header + 11], int.from_bytes(ogg[header + 12 : header + 16], "little")
        samples = int.from_bytes(ogg[last_page + 6 : last_page + 14], "little")
        assert (channels, samples / rate) == (1, pytest.approx(said.seconds, abs=0.01)), line
        assert len(said.mouths) == pytest.approx(15 * said.seconds, abs=1), line


def test_the_mouth_is_open_for_much_of_every_line_and_ends_at_rest():
    for line in LINES.values():
        mouths = speech(*line).mouths
        assert sum(each in ("ah", "ee", "oo") for each in mouths) > len(mouths) / 3, line
        assert mouths[-1] == "rest", line


def test_no_two_speakers_have_the_same_voice():
    blends = {line.speaker: frozenset(line.voice.blend) for line in LINES.values()}
    assert len(set(blends.values())) == len(blends)


def test_the_guest_is_named_only_where_the_recording_can_do_without():
    assert [line for line in LINES.values() if re.search(r"[{}\d]", line.respelt)] == []


def test_table_talk_names_no_card_or_game():
    for occasions in tomllib.loads(SCRIPTS[0].read_text(encoding="utf-8")).values():
        if "bluff" in occasions:
            assert re.findall(CARDS_AND_GAMES, " ".join(map(" ".join, occasions.values())).lower()) == []


@pytest.mark.parametrize(
    ("at", "mouth"), [(-0.1, "rest"), (0, "mm"), (0.49, "mm"), (0.5, "ah"), (1.49, "oo"), (1.5, "rest")]
)
def test_mouths_are_evenly_spaced_and_at_rest_outside_the_line(at, mouth):
    assert Speech(None, 1.5, ("mm", "ah", "oo")).mouth(at) == mouth


def test_a_line_of_the_users_own_is_mimed_from_its_letters_without_the_guest():
    said = speech("hoyt", "Moo, baa, {guest}.")
    assert said.file is None
    assert {"mm", "oo", "ah"} <= set(said.mouths)
    assert said == speech("hoyt", "Moo, baa.")
    assert said.seconds < speech("hoyt", "Moo, baa, and a cock-a-doodle-doo.").seconds


def test_an_empty_line_leaves_the_mouth_at_rest():
    assert speech("hoyt", "").mouth(0) == "rest"


def test_a_line_whose_file_is_lost_is_mimed(monkeypatch, tmp_path):
    line = next(iter(LINES.values()))
    assert speech(*line).file
    monkeypatch.setattr(voices, "FOLDER", tmp_path)
    assert speech.__wrapped__(*line).file is None
