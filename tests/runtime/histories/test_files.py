import shutil
from itertools import repeat
from pathlib import Path

import pytest

from pokerdsl.runtime.histories import log, phh
from pokerdsl.runtime.histories.files import Selection
from pokerdsl.runtime.histories.pokerstars import reader as pokerstars

SAMPLES = Path(__file__).with_name("samples")
WHEEL = Path(__file__).with_name("rule_cases") / "wheel.phh"
ONE_OF_EACH = [SAMPLES / "pokerstars.txt", SAMPLES / "version_1.jsonl", WHEEL]


def read(*paths, only=None):
    return [
        (each.replay(), getattr(each.hand, "players", None))
        for each in Selection([*map(str, paths)], only).hands()
    ]


@pytest.mark.parametrize("sample", ONE_OF_EACH, ids=lambda path: path.name)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r\n"), ("utf-8", "\r")],
)
def test_a_file_reads_alike_however_it_was_saved_and_named(sample, encoding, line_end, tmp_path):
    (tmp_path / "saved").write_bytes(
        sample.read_text(encoding="utf-8").replace("\n", line_end).encode(encoding)
    )
    assert read(tmp_path / "saved") == read(sample)
    assert {outcome.status for outcome, _ in read(sample)} == {"ok"}


@pytest.mark.parametrize(
    ("reader", "top", "hand"),
    [
        (pokerstars, "", ONE_OF_EACH[0].read_text(encoding="utf-8")),
        (log, *ONE_OF_EACH[1].read_text().splitlines(keepends=True)[:2]),
        (phh, "", f"[1]\n{WHEEL.read_text()}"),
    ],
    ids=["PokerStars", "log", "PHH"],
)
def test_a_reader_gives_a_hand_without_reading_far_ahead(reader, top, hand):
    def lines():
        yield top or "\n"
        for text in repeat(hand, 2):
            yield from text.splitlines(keepends=True)
        pytest.fail("it read on")

    assert not isinstance(next(reader.read_hands(lines())), Exception)


def test_a_folder_stands_for_the_histories_in_it(tmp_path):
    for sample in ONE_OF_EACH:
        shutil.copy(sample, tmp_path)
    (tmp_path / "notes.txt").write_text("Bring chips.\n")
    (tmp_path / "other.jsonl").write_text('{"a": 1}\n')
    assert read(tmp_path) == read(*ONE_OF_EACH)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Bring chips.\n", "this is not PHH, a pokerdsl log or"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is not PHH"),
    ],
)
def test_any_other_file_is_unreadable(content, cause, tmp_path):
    (tmp_path / "file.txt").write_bytes(content)
    ((outcome, _),) = read(tmp_path / "file.txt")
    assert (outcome.status, outcome.error[: len(cause)]) == ("unreadable", cause)


def test_the_zeros_that_a_crash_leaves_spoil_only_their_own_hand(tmp_path):
    (tmp_path / "a.txt").write_bytes(ONE_OF_EACH[0].read_bytes().replace(b"[Js]", bytes(4)))
    assert [outcome.status for outcome, _ in read(tmp_path / "a.txt")] == ["unreadable", "ok"]


def test_one_hand_can_be_picked():
    assert read(ONE_OF_EACH[0], only=1) == read(ONE_OF_EACH[0])[1:]
    assert read(ONE_OF_EACH[0], only=2)[0][0].error == "there is no hand 2; the file's are 0 to 1"


def test_the_tables_inside_a_phh_hand_are_not_hands(tmp_path):
    hand = WHEEL.read_text() + 'event = """\n[final]\n"""\n'
    (tmp_path / "a.phh").write_text(f"{hand}[_notes]\nmood = 1\n")
    (tmp_path / "b.phhs").write_text(f'title = "Mine"\n[1]\n{hand}[1._notes]\nmood = 1\n[2]\n{hand}')
    assert read(tmp_path) == read(WHEEL) * 3
