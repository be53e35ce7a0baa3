import pokerdsl


def test_a_game_is_described_by_its_opening_comment():
    text = "\n// One card each.\n//   High card wins.\n\n// Not this.\ntable { game { hole<1> bet } }"
    assert pokerdsl.loads(text).describe()["about"] == "One card each. High card wins."


def test_a_game_of_a_mix_is_described_by_its_own_comment():
    session = pokerdsl.Session(pokerdsl.load("horse", 2), ["caller"] * 2, seed=1)
    session.play(5)
    assert session.game.describe()["about"] == pokerdsl.load("razz").describe()["about"] != ""
