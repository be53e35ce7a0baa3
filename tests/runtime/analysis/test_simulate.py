import pytest

import pokerdsl
from pokerdsl.runtime.analysis.simulate import Simulation
from pokerdsl.runtime.engine.keys import key_from


def simulator(game, *bots):
    return Simulation(game._rules, bots, key_from(3))


def test_bulk_play_is_the_same_on_both_tiers_however_it_is_cut():
    bulk = simulator(pokerdsl.load("holdem"), "random", "caller").games[0]
    assert bulk.payoffs(0, 300)[100:].tolist() == bulk.interpreted_payoffs(100, 300).tolist()


def test_the_mean_is_per_seat_and_its_interval_holds_the_true_value():
    # Each seat has the button in half the hands, and then scores 3 one time in three.
    text = """table extends blank { seats<2> game { choose by button { a { score 3 to button } b { } c { } } } }"""
    *_, summary = simulator(pokerdsl.loads(text), "random", "random").run(40_000)
    for score in summary.bots:
        assert abs(score.mean - 0.5) < 1.5 * score.ci95
        assert score.ci95 == pytest.approx(1.96 * (1.25 / 40_000) ** 0.5, rel=0.05)


def test_callers_only_ever_put_in_the_big_blind():
    assert simulator(pokerdsl.load("holdem"), "caller").games[0].payoffs(0, 500).min() == -2


def test_a_fault_in_bulk_play_names_its_line():
    text = 'table extends blank { game { choose by button { fine { }\n bad { fail "oh no" } } } }'
    with pytest.raises(pokerdsl.ScriptError, match=r"<script>:2:.*oh no"):
        list(simulator(pokerdsl.loads(text), "random").run(100))
