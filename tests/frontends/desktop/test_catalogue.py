"""Every script is played to its end in the window."""

import pytest

from tests.frontends.desktop.neatness import untidiness
from tests.helpers import CATALOGUE, script_of


def check(user):
    log = tuple(line[:12] for _, line in user.screen.director.log[-5:])
    assert untidiness(user.app.canvas, log) == []
    assert not user.screen.note or user.screen.picker.batch


@pytest.fixture
def unsettled(monkeypatch):
    """What `settle` had to put right, which an animation should already have shown."""
    from pokerdsl.frontends.desktop.table.felt import Felt

    def counts(felt):
        zones = {place: len(tokens) for place, tokens in felt.zones.items() if tokens}
        return zones, {place: chips for place, chips in felt.accounts.items() if chips}

    def settle(felt, snapshot, settle=Felt.settle):
        before = counts(felt)
        settle(felt, snapshot)
        if counts(felt) != before:
            found.append((before, counts(felt)))

    found = []
    monkeypatch.setattr(Felt, "settle", settle)
    return found


@pytest.mark.parametrize("name", CATALOGUE)
@pytest.mark.parametrize("hand", ["mouse", "keyboard"])
def test_a_hand_can_be_played_with_one_device_alone(name, hand, user, unsettled):
    fewest, most = script_of(name).seats
    user.sit(name, most if hand == "mouse" else fewest, hands=1)
    check(user)
    user.play(user.click if hand == "mouse" else user.tab_to, each=lambda: check(user))
    assert user.snapshot.phase == "over"
    assert user.app.errands.backroom.sitting.session.hands == 1
    assert unsettled == []
    assert len(user.window.screenshot().resize((64, 40)).getcolors(4096)) > 200
