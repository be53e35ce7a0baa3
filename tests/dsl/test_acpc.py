"""Reading ACPC game definitions."""

import pytest

import pokerdsl
from pokerdsl.dsl.acpc_definition import Round, read_definition
from pokerdsl.dsl.compiler import diagnose
from pokerdsl.dsl.diagnostics import Source
from pokerdsl.dsl.sources import locate

PLAIN = """\
GAMEDEF
limit
numPlayers = 3
numRounds = 2
stack = 50 60 70
blind = 1 2 0
raiseSize = 2 4
firstPlayer = 3 1
maxRaises = 2 3
numSuits = 2
numRanks = 4
numHoleCards = 1
numBoardCards = 0 1
END GAMEDEF
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "small.3p.game"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace(" ", "\t").encode(),
        PLAIN.replace(" = ", "=").upper().encode(),
        PLAIN.replace(" = ", " ").lower().rstrip().encode(),
        PLAIN.replace("\n", " # café\n\n  ").encode("cp1252"),
        f"A small game\n{PLAIN}Notes follow the end".encode(),
        "\n".join(reversed(PLAIN.splitlines()[1:-1])).encode(),
        PLAIN.replace("2 4", "2 4 8 8").encode(),
        PLAIN.replace(" ", "\u202f").encode(),
        ("\u200b" + PLAIN.replace("\n", "\u200b\n\u200e").replace("num", "num\u00ad")).encode(),
    ],
    ids=[
        "bom",
        "utf-16",
        "cr",
        "tabs",
        "upper",
        "no signs",
        "comments",
        "prose",
        "any order",
        "spare numbers",
        "narrow spaces",
        "invisible characters",
    ],
)
def test_a_definition_reads_alike_however_it_is_saved(path, data):
    path.write_text(PLAIN)
    plain = locate(path).text
    path.write_bytes(data)
    assert locate(path).text == plain


def test_what_is_left_out_is_as_the_dealer_has_it():
    text = PLAIN.replace("limit\n", "").replace("stack = 50 60 70\n", "").replace("maxRaises = 2 3\n", "")
    game = read_definition(Source("", text.replace("firstPlayer = 3 1", "firstPlayer = 3")))
    assert (game.limit, game.stacks) == (True, ())
    assert game.rounds == (Round(0, 3, 2, 255), Round(1, 1, 4, 255))


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("maxRaises", "maxRaise", (9, 1), "no key called 'maxRaise'; did you mean 'maxRaises'?"),
        ("limit", "no limit", (2, 1), "did you mean 'nolimit'?"),
        ("limit", "zzz", (2, 1), "the keys are numPlayers, numRounds"),
        ("limit", "limit = 0", (2, 9), "'limit' stands alone on its line"),
        ("GAMEDEF\nlimit", "GAMEDEF limit", (1, 1), "GAMEDEF stands alone on its line"),
        ("limit", "limit\nnolimit", (3, 1), "the kind of betting is already given on line 2"),
        ("numSuits = 2", "blind = 1 1 1", (10, 1), "blind is already given on line 6"),
        ("numSuits = 2\nnumRanks = 4", "", (1, 1), "has no numSuits or numRanks"),
        ("raiseSize = 2 4", "", (1, 1), "has no raiseSize"),
        ("Players = 3", "Players =", (3, 1), "numPlayers needs a number"),
        ("Players = 3", "Players = 3 4", (3, 16), "numPlayers takes one number"),
        ("Players = 3", "Players = 11", (3, 14), "numPlayers must be from 2 to 10, not 11"),
        ("1 2 0", "0.5 1 0", (6, 9), "blind takes whole numbers, not '0.5'"),
        ("1 2 0", "1 -2 0", (6, 11), "blind must be from 0 to"),
        ("50 60", "5,000 60", (5, 9), "write digits only"),
        ("1 2 0", "1 2", (6, 1), "blind needs a number for each of the 3 players, and has 2"),
        ("= 0 1", "= 1", (13, 1), "numBoardCards needs a number for each of the 2 rounds, and has 1"),
        ("1 2 0", "1 61 0", (6, 11), "player 2 has a blind of 61 and a stack of only 60"),
        ("= 3 1", "= 3 4", (8, 17), "there is no player 4"),
        ("= 2 4", "= 2 0", (7, 15), "a raise must be 1 or more"),
        ("= 0 1", "= 4 4", (13, 1), "the board holds 7 cards at most"),
        ("HoleCards = 1", "HoleCards = 3", (11, 1), "a hand deals 10 cards"),
        (PLAIN, "", (1, 1), "there is no game definition here"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_mistake_is_reported_where_it_stands(path, old, new, place, cause):
    path.write_text(PLAIN.replace(old, new))
    (found,) = diagnose(str(path), None, {})
    assert (found.path, (found.line, found.column)) == (str(path), place)
    assert cause in found.message


def test_a_later_error_shows_the_files_own_line_even_after_an_edit(path):
    for heading, line in (("", 3), ("# moved down\n", 4)):
        path.write_text(heading + PLAIN)
        with pytest.raises(pokerdsl.ScriptError) as caught:
            pokerdsl.load(path, seats=2)
        assert (
            str(caught.value)
            == f"{path}:{line}:1: error: this game is for 3 seats, not 2\n  numPlayers = 3\n  ^"
        )


def test_a_script_beside_the_file_cannot_take_the_librarys_place(path):
    path.write_text(PLAIN)
    path.with_name("acpc.poker").write_text("not a script")
    assert diagnose(str(path), None, {}) == []


def test_the_title_is_made_of_the_words_in_the_files_name(tmp_path):
    path = tmp_path / "my {own}_game.3p.txt"
    path.write_text(PLAIN)
    assert pokerdsl.load(path).title == "My own game 3p"
