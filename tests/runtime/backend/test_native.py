import os
import subprocess
import sys

PROGRAM = """
import pokerdsl
game = pokerdsl.loads("table extends blank { seats<1> game { score 7 to button } }", native=True)
print(game.start().payoffs)
"""


def run(home):
    env = {**os.environ, "POKERDSL_HOME": str(home)}
    return subprocess.run([sys.executable, "-c", PROGRAM], env=env, capture_output=True, text=True).stdout


def test_machine_code_is_cached_and_a_damaged_cache_is_survived(tmp_path):
    assert run(tmp_path) == "[7]\n"
    (code,) = tmp_path.rglob("*.nbc")
    written = code.stat().st_mtime_ns
    assert (run(tmp_path), code.stat().st_mtime_ns) == ("[7]\n", written)
    code.write_bytes(code.read_bytes()[:100])
    assert run(tmp_path) == "[7]\n"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file") == "[7]\n"
