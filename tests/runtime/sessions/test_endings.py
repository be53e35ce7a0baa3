"""What stops a session, or puts a player out of it."""

import pytest

import pokerdsl
from pokerdsl import Session

LIVES = """table extends blank {
  seats<2..3>
  kept var lives per seat = 2
  kept var gone per seat = no as out
  game { deal+1  button.lives -= 1  button.gone = button.lives == 0 }
}"""


def test_no_hand_is_dealt_to_a_number_of_players_that_the_script_refuses():
    session = Session(pokerdsl.load("durak", 6, {"teams": "yes"}), ["random"] * 6, seed=1)
    session.sit_out(0)
    session.play()
    assert (session.over, session.hands) == (True, 0)
    session.sit_out(1)
    session.play()
    assert session.view(None).order == (2, 3, 4, 5)


def test_a_player_who_is_out_is_dealt_in_no_more():
    session = Session(pokerdsl.loads(LIVES), ["random"] * 3)
    session.play(4)
    session = Session.restore(session.dumps())
    session.play(100)
    assert (session.over, session.hands, session.view(None).order) == (True, 5, (1, 0))


def test_hearts_ends_with_the_hand_that_takes_someone_to_the_limit():
    session = Session(pokerdsl.load("hearts", options={"game_to": 40}), ["random"] * 4, seed=1)
    while min(session.payoffs) > -40:
        assert not session.over
        session.play()
    assert session.over


@pytest.mark.parametrize(
    "var", ["var x per seat = no as out", "kept var x = no as out", "kept var x = 0 as over"]
)
def test_a_var_that_cannot_have_the_role_is_refused_with_the_right_form(var):
    with pytest.raises(pokerdsl.ScriptError, match="declared like this: kept var x"):
        pokerdsl.loads(f"table extends blank {{ {var}  game {{ }} }}")
