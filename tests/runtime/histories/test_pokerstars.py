from pathlib import Path

import pytest

from pokerdsl.runtime.histories import phh
from pokerdsl.runtime.histories.files import Found, Selection
from pokerdsl.runtime.histories.phh_writer import phh_text
from pokerdsl.runtime.histories.pokerstars.reader import read_hands
from pokerdsl.runtime.histories.replay import replay

SAMPLE = (Path(__file__).with_name("samples") / "pokerstars.txt").read_text(encoding="utf-8")
PAYOFFS = [[-1.5, -3.5, 0, 5], [-110, 110]]


def outcomes(text):
    return [Found("", 0, hand).replay() for hand in read_hands(text.splitlines(keepends=True))]


def three_handed(body, game="Hold'em No Limit ($1/$2 USD)", stacks=(100, 100, 100)):
    """A has the button. The lines of `body` are separated by semicolons."""
    seats = [
        f"Seat {i + 1}: {name} (${stack} in chips)"
        for i, (name, stack) in enumerate(zip("ABC", stacks, strict=True))
    ]
    head = [f"PokerStars Hand #1:  {game} - 2020/01/01 0:00:00 ET", "Table 'T' 6-max Seat #1 is the button"]
    return "\n".join([*head, *seats, *(line.strip() for line in body.split(";"))])


BLINDS = "B: posts small blind $1; C: posts big blind $2; "
DEAL = "*** HOLE CARDS ***; "
RUN_OUT = "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3s]; *** SHOW DOWN ***; "


def paid(pot, rake=0):
    return f"*** SUMMARY ***; Total pot ${pot} | Rake ${rake}"


def test_a_cash_hand_and_a_tournament_hand_give_their_payoffs_before_rake():
    assert outcomes(SAMPLE) == [("ok", each, None) for each in PAYOFFS]


def test_real_hands_replay_to_what_they_record(public_data):
    found = {each.label: each for each in Selection([str(public_data / "pokerstars")]).hands()}
    failures = {
        Path(label).name: each.replay() for label, each in found.items() if each.replay().status != "ok"
    }
    assert len(found) == 51
    assert all(each.hand.payout for each in found.values())
    # Its antes and bets come to $0.90, and it pays out $0.50 with no rake.
    assert list(failures) == ["AnteTable.txt[0]"]
    assert failures["AnteTable.txt[0]"].error.startswith(
        "line 29: the bets come to 0.40 more than is collected"
    )


def test_real_hands_come_out_the_same_as_phh(public_data):
    records = [
        each.hand for each in Selection([str(public_data / "pokerstars")]).hands() if each.hand.variant
    ]
    assert len(records) == 42
    for record in records:
        (again,) = phh.read_hands(phh_text(record).splitlines(keepends=True))
        assert replay(again)[:2] == replay(record)[:2]


@pytest.mark.parametrize(
    ("text", "payoffs"),
    [
        pytest.param(
            three_handed(
                BLINDS + DEAL + "Dealt to A [2c 3c 4c 5c 6c]; A: raises $5 to $7; B: folds; C: folds; "
                "A collected $5 from pot; " + paid(5),
                "5 Card Omaha Pot Limit ($1/$2 USD)",
            ),
            [-1, -2, 3],
            id="five-card Omaha",
        ),
        pytest.param(
            three_handed(
                BLINDS + DEAL + "A: raises $4 to $6; B: folds; C: folds; A collected $5 from pot; " + paid(5)
            ),
            [-1, -2, 3],
            id="an uncalled bet goes back unannounced",
        ),
        pytest.param(
            three_handed("B: posts big blind $2; " + DEAL + "C: folds; A: folds; " + paid(0)),
            [0, 0, 0],
            id="no small blind",
        ),
        pytest.param(
            three_handed(
                BLINDS + "A: posts small & big blinds $3; " + DEAL + "A: checks; B: folds; "
                "C: raises $98 to $100 and is all-in; A: calls $97 and is all-in; Uncalled bet ($1) returned to C; "
                + RUN_OUT
                + "C: shows [As Ah]; A: shows [Ks Kh]; C collected $197 from pot; "
                + paid(200, 3)
            ),
            [-1, 101, -100],
            id="a returning player's small blind is dead",
        ),
        pytest.param(
            three_handed(
                "B: posts small blind $1; C: posts big blind $1.50 and is all-in; "
                + DEAL
                + "A: calls $2; B: folds; "
                + RUN_OUT
                + "C: shows [As Ah]; A: shows [Ks Kh]; C collected $4 from pot; "
                + paid(4),
                stacks=(100, 100, 1.5),
            ),
            [-1, 2.5, -1.5],
            id="a short big blind",
        ),
        pytest.param(
            three_handed(
                BLINDS + DEAL + "A: raises $38 to $40 and has reached the $40 cap; B: folds; C: calls $38; "
                "*** FIRST FLOP *** [2c 7d 9h]; *** FIRST TURN *** [2c 7d 9h] [Js]; "
                "*** FIRST RIVER *** [2c 7d 9h Js] [3s]; *** SECOND FLOP *** [Kc 4d 5h]; "
                "*** SECOND TURN *** [Kc 4d 5h] [8s]; *** SECOND RIVER *** [Kc 4d 5h 8s] [Td]; "
                "*** FIRST SHOW DOWN ***; C: shows [As Ah]; A: shows [Ks Kh]; C collected $40 from pot; "
                "*** SECOND SHOW DOWN ***; C: shows [As Ah]; A: shows [Ks Kh]; A collected $40 from pot; "
                + paid(81, 1),
                "Hold'em No Limit ($1/$2 - $40 Cap -  USD)",
            ),
            [-1, 0.5, 0.5],
            id="capped and run twice",
        ),
        pytest.param(
            three_handed(
                BLINDS + DEAL + "A: raises $2 to $4; B: folds [2s 3h]; C: calls $2; *** FLOP *** [2c 7d 9h]; "
                "C: checks; A: checks; *** TURN *** [2c 7d 9h] [Js]; C: bets $4; A: folds; "
                "C collected $9 from pot; C: shows [As]; " + paid(9),
                "Hold'em Limit ($2/$4 USD)",
            ),
            [-1, 5, -4],
            id="a fixed limit, with cards turned up for nothing",
        ),
        pytest.param(
            three_handed(
                BLINDS
                + DEAL
                + "A: raises $98 to $100 and is all-in; B: folds; C: calls $98 and is all-in; "
                + RUN_OUT
                + "C: shows [As Ah]; A: shows [Ks Kh]; C cashed out the hand for $160 | Cash Out Fee $1.60; "
                + paid(201, 3)
            ),
            [-1, 101, -100],
            id="cashing out",
        ),
    ],
)
def test_the_card_rooms_customs_are_understood(text, payoffs):
    assert outcomes(text) == [("ok", payoffs, None)]


@pytest.mark.parametrize(
    ("before", "after", "status", "error"),
    [
        ("PokerStars Hand #1001", "PokerSt", "unreadable", "line 2: the header of this hand is missing"),
        (":  Hold'em No", ":  6+ Hold'em No", "unreadable", "line 1: the game is not Hold'em"),
        (":  Hold'em No Limit", ":  Razz Limit", "unreadable", "line 1: the game is not Hold'em"),
        ("€0.05/€0.10", "€0,05/€0,10", "unreadable", "line 1: the header gives no stakes"),
        ("Seat #2 is", "is", "unreadable", "line 2: this should name the table"),
        ("Seat 6: Dee (€", "Seat 4: Dee (€", "unreadable", "line 6: seat 4 is listed twice"),
        ("€6 in", "six in", "unreadable", "line 5: 'Seat 4: Bo (six in chips)' is not a seat"),
        ("Zoë: folds", "Zoe: folds", "unreadable", "line 12: Zoe has no seat"),
        ("Zoë: folds", "Zoë: flies", "unreadable", "line 12: 'Zoë: flies' is not an action"),
        ("[Js]", "[Jx]", "unreadable", "line 21: [Jx] is not a list of cards"),
        (
            "pot €9.50",
            "pot €9.60",
            "unreadable",
            "line 34: the total pot is €9.60, but the bets come to 9.50",
        ),
        (
            "Zoë: folds",
            "",
            "illegal",
            "line 13, 'Bo :): raises €2.40 to €2.50 and is all-in': it is the turn of Zoë",
        ),
        ("bets €1", "bets €0.01", "illegal", "line 18, 'Bo: bets €0.01': cannot bet 1"),
        ("[Js]", "[7c]", "illegal", "line 21, '*** TURN *** [Ah 9d 4c] [7c]': 7c has already been dealt"),
        ("€1.91 from", "€1.90 from", "mismatch", "line 34: the bets come to 0.01 more than is collected"),
        ("Dee: calls €1", "Dee: calls €0.90", "mismatch", "line 34: "),
        ("shows [As Qs]", "shows [8s Qs]", "mismatch", "line 34: the rules give [6, -3.5, 0, -2.5]"),
    ],
)
def test_a_broken_hand_is_reported_with_its_line_and_the_next_is_read(before, after, status, error):
    broken, last = outcomes(SAMPLE.replace(before, after, 1))
    assert (broken.status, broken.error[: len(error)]) == (status, error)
    assert last == ("ok", PAYOFFS[1], None)


def test_a_hand_that_is_cut_short_is_incomplete():
    _, last = outcomes(SAMPLE.partition("Cy: folds")[0])
    assert last == ("incomplete", None, "line 42: the record stops at the turn of Cy")


def test_files_may_be_joined_without_a_line_end():
    assert [each.payoffs for each in outcomes(SAMPLE.rstrip() + "\ufeff" + SAMPLE)] == PAYOFFS * 2
