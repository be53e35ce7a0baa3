import json

import pytest

import pokerdsl
from pokerdsl.runtime import formats
from pokerdsl.runtime.formats import opened, stamped


def test_each_older_version_goes_through_just_the_upgrades_that_came_after_it(monkeypatch):
    saves = []
    for step in ("second", "third"):
        saves.append(json.dumps(stamped("story", {"steps": []})))
        later = [*formats.UPGRADES["story"], lambda data, step=step: {"steps": [*data["steps"], step]}]
        monkeypatch.setitem(formats.UPGRADES, "story", later)
    for text, steps in zip(saves, (["second", "third"], ["third"]), strict=True):
        with opened("story", text) as stored:
            assert stored == stamped("story", {"steps": steps})


@pytest.mark.parametrize("version", [None, 0, -1, "1", 1.0, True])
def test_what_is_no_version_is_damage_and_not_a_reason_to_upgrade(version):
    text = json.dumps(stamped("story", {"version": version}))
    with pytest.raises(ValueError, match=f"damaged: {version!r} is not a version"), opened("story", text):
        pass


def test_a_newer_save_inside_another_is_not_called_damaged():
    inner = json.dumps(stamped("session", {"version": 99}))
    with pytest.raises(ValueError, match="version 99, and needs a newer pokerdsl") as refusal:  # noqa: SIM117
        with opened("night", json.dumps(stamped("night", {}))), opened("session", inner):
            pass
    assert "damaged" not in str(refusal.value)


def saved_session():
    session = pokerdsl.Session(pokerdsl.load("kuhn"), ["caller", "caller"], seed=1)
    session.play()
    return session.dumps()


def test_a_save_whose_plugin_is_gone_names_the_bot_and_opens_with_another():
    text = saved_session().replace('"caller"', '"shark"', 1)
    with pytest.raises(ValueError, match="cannot be opened here: there is no bot called 'shark'"):
        pokerdsl.Session.restore(text)
    assert pokerdsl.Session.restore(text, {0: "random"}).hands == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"hands": 1', '"hands": Infinity'),
        ('"choosing": false', '"choosing": true'),
        ('"name": "Seat 1"', '"name": 5'),
    ],
)
def test_nonsense_in_a_session_is_called_damage(before, after):
    with pytest.raises(ValueError, match="the saved session is damaged"):
        pokerdsl.Session.restore(saved_session().replace(before, after))
