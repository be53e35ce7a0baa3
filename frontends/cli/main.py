"""The entry point of the `pokerdsl` command."""

import atexit
import gc
import io
import sys


def collect_rarely() -> None:
    """Compiling makes many small objects and no garbage, so frequent collections would only slow it down."""
    gc.set_threshold(100_000)


def main() -> None:
    collect_rarely()
    # Or Python would spend up to half a second collecting what the system is about to free.
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    match sys.argv[1:]:
        # Editors run this at every save, and starting typer takes longer than the check itself.
        case ["check", *files] if files and not any(file.startswith("-") for file in files):
            from pokerdsl.frontends.cli.checking import check_files

            sys.exit(not check_files(files, None, {}))
    from pokerdsl.frontends.cli.app import app

    app(prog_name="pokerdsl")
