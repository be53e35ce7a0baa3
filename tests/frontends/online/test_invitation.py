import pytest

from pokerdsl.frontends.online.invitation import Invitation


@pytest.mark.parametrize(
    "text",
    ["ws://example.org:7665/abc2", " pokerdsl join example.org/ABC2. ", "<ws://example.org:7665/abc2/>"],
)
def test_an_invitation_is_read_as_people_paste_it(text):
    assert Invitation.read(text) == ("example.org", 7665, "abc2", False)


@pytest.mark.parametrize(
    "text", ["", "example.org:7665", "http://example.org/abc", "ws://example.org:x/abc", "ws://[/a"]
)
def test_what_is_no_invitation_is_refused(text):
    with pytest.raises(ValueError, match="is not an invitation"):
        Invitation.read(text)
