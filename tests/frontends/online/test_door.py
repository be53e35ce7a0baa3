import pytest

from pokerdsl.frontends.online.hosting.door import tls_from


@pytest.mark.parametrize(
    ("name", "cause"), [("missing", "there is no file"), ("x" * 300, "cannot read"), ("", "is a directory")]
)
def test_a_certificate_that_cannot_be_opened_is_refused_with_the_cause(tmp_path, name, cause):
    with pytest.raises(ValueError, match=cause):
        tls_from(tmp_path / name, None)
