import pytest

import pokerdsl
from tests.helpers import play

CELLS = [column + row for row in "12345" for column in "abcde"]


def filled(game, first_row):
    state = game.start(seed=1)
    for letter, cell in zip(first_row.ljust(25, "q"), CELLS, strict=True):
        play(state, f"call {letter}, place {cell}")
    return state


def score(game, first_row):
    return filled(game, first_row).payoffs[0]


@pytest.mark.parametrize(
    ("row", "points"), [("twins", 10), ("gamen", 10), ("qcatq", 2), ("paris", 2), ("qusaq", 0)]
)
def test_the_english_list_has_words_and_no_names_or_abbreviations(row, points):
    assert score(pokerdsl.load("word_squares", 1), row) == points


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_beside_the_script_replaces_it_and_is_saved_with_the_hand(tmp_path, encoding):
    (tmp_path / "ours.words").write_bytes("# ours\r\nZZZZZ, café\r\nxyz\r\n".encode(encoding))
    (tmp_path / "game.poker").write_text("table extends word_squares { dictionary<ours> }")
    game = pokerdsl.load(tmp_path / "game.poker", 1)
    saved = game.start().dumps()
    (tmp_path / "ours.words").unlink()
    assert [score(game, row) for row in ("zzzzz", "xyz", "twins")] == [10, 2, 0]
    assert pokerdsl.load("kuhn").restore(saved).view(0) == game.start().view(0)


def test_a_missing_list_is_named():
    with pytest.raises(pokerdsl.ScriptError, match="klingon"):
        pokerdsl.load("word_squares", options={"dictionary": "klingon"})


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no words in it"), ("# to do\n", "no words in it"), ("кот, café", "no word that these cards")],
)
def test_a_list_that_nothing_could_score_by_is_refused(tmp_path, text, reason):
    (tmp_path / "ours.words").write_text(text, encoding="utf-8")
    with pytest.raises(pokerdsl.ScriptError, match=reason):
        pokerdsl.load("word_squares", options={"dictionary": tmp_path / "ours.words"})


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("twins", ["twins for 10"]),
        ("gamen", ["game for 5", "amen for 5"]),
        ("catub", ["cat for 2", "tub for 2"]),
    ],
)
def test_the_words_that_score_are_named(row, words):
    events = filled(pokerdsl.load("word_squares", 1), row).view(None).events
    assert [event.text for event in events if event.kind == "say"] == [
        f"{{0}} makes {word}" for word in words
    ]
