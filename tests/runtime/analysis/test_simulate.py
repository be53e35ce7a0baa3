import pytest

import pokerdsl
from pokerdsl.runtime.analysis.simulate import Simulation
from pokerdsl.runtime.engine.keys import key_from
from pokerdsl.runtime.plugins.naming import read_name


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


HIGH_CARD = """table extends cards {
  seats<SEATS>  zone hand per seat
  game { for p in seats { deal 1 to p.hand  choose by p { call as call { score p.hand.top.index to p } } } }
}"""


class Diarist:
    diaries = []  # noqa: RUF012

    def __init__(self):
        self.diaries.append(diary := [])
        self.finish = lambda view: diary.append(tuple(event.cards for event in view.events))

    def act(self, view):
        return view.legal_actions()[0]


@pytest.mark.parametrize(("seats", "hands"), [(4, 42), (5, 45)])
@pytest.mark.parametrize("rival", ["caller", f"{__file__}:Diarist"], ids=["compiled", "viewed"])
def test_in_duplicate_play_every_bot_gets_the_same_cards(seats, hands, rival):
    game = pokerdsl.loads(HIGH_CARD.replace("SEATS", str(seats)))
    *_, summary = Simulation(game._rules, ["random", rival], key_from(1), duplicate=True).run(41)
    assert summary.hands == hands
    assert summary.bots[0][1:] == pytest.approx(summary.bots[1][1:])
    assert summary.bots[0].ci95 > 0


def test_no_bot_sees_a_duplicate_deal_twice():
    name = f"{__file__}:Diarist"
    diaries = read_name(name).maker.diaries
    diaries.clear()
    list(
        Simulation(pokerdsl.loads(HIGH_CARD.replace("SEATS", "2"))._rules, [name] * 2, key_from(1), True).run(
            20
        )
    )
    assert [len(set(diary)) for diary in diaries if diary] == [10] * 4


def test_a_pot_that_is_carried_is_shared_out():
    rules = pokerdsl.load("jacks_or_better", 2)._rules
    assert not Simulation(rules, ["caller", f"{__file__}:Diarist"], key_from(1)).games[0].payoffs(0, 9).any()
