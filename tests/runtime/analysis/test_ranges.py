from functools import cache

import pytest

import pokerdsl
from pokerdsl.runtime.analysis.equity.ranges import Reader, Text


@cache
def deck(game="holdem", **options):
    return pokerdsl.load(game, 2, options)._rules.program.deck


def text(typed):
    return Text("hand 1", typed, 0, len(typed))


def hands(typed, cards=None):
    cards = cards or deck()
    reader = Reader(cards)
    assert reader.is_range(text(typed))
    return {
        frozenset(cards.names[card] for card in combo): w for combo, w in reader.range(text(typed)).items()
    }


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("AA", 6),
        ("K", 4),
        ("AAKK", 36),
        ("A23", 64),
        ("AKQ10", 256),
        ("AKs", 4),
        ("AKo", 12),
        ("AK", 16),
        ("22+", 78),
        ("Ax", 198),
        ("Axs", 48),
        ("xx", 1326),
    ],
)
def test_a_class_has_its_number_of_combinations(typed, count):
    assert len(hands(typed)) == count


@pytest.mark.parametrize(
    ("typed", "spelt_out"),
    [
        ("QQ+", "QQ,KK,AA"),
        ("44-", "22,33,44"),
        ("KTo+", "KTo,KJo,KQo"),
        ("AQ+", "AQs,AQo,AKs,AKo"),
        ("A5s-A2s", "A2s,A3s,A4s,A5s"),
        ("A2s - A4s", "A2s,A3s,A4s"),
        ("99\u201377", "77,88,99"),
        ("T9s-76s", "T9s,98s,87s,76s"),
        ("J9o-97o", "J9o,T8o,97o"),
        ("qq+ kas, a10s,", "QQ+,AKs,ATs"),
        ("AKs", "AsKs, Ah Kh,K♦A♦,acKC"),
        ("AK,AKs,AsKs", "AK"),
        ("AsKs QQ", "QQ,AsKs"),
        ("22+,33-KK:0", "22,AA"),
    ],
)
def test_shorthand_means_what_it_spells_out(typed, spelt_out):
    assert hands(typed) == hands(spelt_out)


def test_a_later_weight_overrides_an_earlier():
    weights = hands("AK:25%, AKs:.5, AsKs")
    assert [weights[frozenset(each.split())] for each in ("As Kd", "Ah Kh", "As Ks")] == [0.25, 0.5, 1]


def test_a_range_has_the_cards_of_the_games_own_deck():
    assert hands("22+", deck("short_deck")) == hands("66+")
    assert len(hands("AA", deck(packs=2))) == 28


@pytest.mark.parametrize("typed", ["AsKd", "as kd", "As,Kd", " A♠ K♦ "])
def test_cards_are_not_a_range_however_they_are_listed(typed):
    reader = Reader(deck())
    assert not reader.is_range(text(typed))
    assert [deck().names[card] for card in reader.cards(text(typed))] == ["As", "Kd"]


def test_a_card_may_be_named_once_for_each_pack():
    cards = deck(packs=2, jokers=1)
    assert [cards.names[card] for card in Reader(cards).cards(text("As As joker"))] == ["As", "As#2", "joker"]


@pytest.mark.parametrize(
    ("typed", "column", "cause"),
    [
        ("QQ+,AKz", 5, "'AKz' is neither cards"),
        ("QQ+, Z", 6, "'Z' is neither cards"),
        ("QQ++", 1, "neither cards"),
        ("AA,A5s-K2s", 4, "same top card"),
        ("A5s-A2o", 1, "both be suited"),
        ("AA,KKs", 4, "cannot make KKs"),
        ("AA,KK:2", 4, "from 0 to 1"),
        ("AA:0", 1, "weight 0"),
        ("AA,AsAs", 4, "same card twice"),
        ("AA,AsKsQs", 4, "this has 3, not 2"),
        ("15%", 1, "a range lists them"),
    ],
)
def test_a_bad_range_is_shown_with_its_place_and_cause(typed, column, cause):
    with pytest.raises(ValueError, match=f"^hand 1, column {column}: .*{cause}") as problem:
        hands(typed)
    assert str(problem.value).splitlines()[1:] == [f"  {typed}", " " * (column + 1) + "^"]
