from pokerdsl.dsl.cache import cached


def test_what_is_built_once_is_read_back(tmp_path, monkeypatch):
    monkeypatch.setenv("POKERDSL_HOME", str(tmp_path))
    assert [cached("thing", lambda: b"first"), cached("thing", lambda: b"second")] == [b"first", b"first"]


def test_a_damaged_entry_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("POKERDSL_HOME", str(tmp_path))
    cached("thing", lambda: b"first")
    path = tmp_path / "cache" / "thing"
    path.write_bytes(path.read_bytes()[:-1])
    assert cached("thing", lambda: b"second") == b"second"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("POKERDSL_HOME", str(tmp_path / "file"))
    assert cached("thing", lambda: b"first") == b"first"
