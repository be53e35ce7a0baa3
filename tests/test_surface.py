"""What is public stays, and nothing becomes public unnoticed."""

import pytest

from tools.surface import listing
from tools.surface.areas import AREAS

PLAYED = ("event", "json", "server")
"""These are found by playing games, running commands and serving a table."""


@pytest.mark.parametrize(
    "area", [pytest.param(area, marks=[pytest.mark.slow] * (area in PLAYED)) for area in AREAS]
)
def test_all_that_is_listed_is_there_and_all_that_is_there_is_listed(area):
    promised = {name: entry for name, entry in listing.read().items() if name.split()[0] == area}
    found = {f"{area} {name}": entry for name, entry in AREAS[area]()}
    assert promised
    assert listing.broken(promised, found) == [], "this would break what users have written"
    assert listing.added(promised, found) == [], "if it is to be public for good, run python -m tools.surface"


def test_every_line_of_the_listing_belongs_to_an_area():
    assert {name.split()[0] for name in listing.read()} == set(AREAS)


@pytest.mark.parametrize(
    ("key", "old", "new", "breaks"),
    [
        ("has", "a b", "a b c", False),
        ("has", "a b", "a c", True),
        ("has", "2..8", "1..10", False),
        ("has", "2..8", "3..10", True),
        ("has", "log1..1", "state1..2", True),
        ("is", "a", "a b", True),
        ("takes", "a b=1", "a b=1 c=2 * d=3", False),
        ("takes", "a", "a=1", False),
        ("takes", "a * b=1", "a b=1", False),
        ("takes", "* a b=1", "* b=1 a", False),
        ("takes", "a", "a b", True),
        ("takes", "a", "a * b", True),
        ("takes", "a", "b", True),
        ("takes", "a=1", "a", True),
        ("takes", "a=1", "a=2", True),
        ("takes", "a b=1", "a c=0 b=1", True),
        ("takes", "a b=1", "a * b=1", True),
        ("takes", "a * b=1", "a", True),
    ],
)
def test_a_change_breaks_a_promise_just_when_an_old_use_would_fail(key, old, new, breaks):
    promised, found = ({"thing": {key: each.split()}} for each in (old, new))
    assert bool(listing.broken(promised, found)) == breaks
    assert breaks or listing.added(promised, found)


def test_what_is_gone_is_named():
    assert listing.broken({"command run": {}}, {}) == ["command run is gone"]
