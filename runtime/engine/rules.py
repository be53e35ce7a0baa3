"""A script compiled for a number of seats and a set of options. It holds nothing of any hand."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from pokerdsl.dsl.cache import digest
from pokerdsl.dsl.check.checked import Expr, Option, Script
from pokerdsl.dsl.check.options import outside_settings
from pokerdsl.dsl.compiler import compile_script, read_script
from pokerdsl.dsl.diagnostics import Source
from pokerdsl.dsl.ir.program import Region
from pokerdsl.dsl.syntax.tree import Name
from pokerdsl.runtime.backend.machine import Machine


class Rules:
    def __init__(
        self,
        script: Script,
        seats: int | None,
        options: Mapping[str, str],
        settings: Mapping[Option, Expr] | None = None,
    ) -> None:
        """`options` are as given from outside, and `settings` as an example gives them."""
        self.script = script
        self.options = dict(sorted(options.items()))
        self.program = compile_script(
            script, seats, {**(settings or {}), **outside_settings(script, self.options)}
        )
        self.machine = Machine(self.program)
        self.seats = self.program.seats
        self.roles: dict[str, Region] = {
            region.role: region for region in self.program.regions if region.role
        }
        self.stacks = self.roles.get("stack")
        self.buy_in = self.program.state[self.stacks.address] if self.stacks else None

    def to_json(self) -> dict[str, Any]:
        """All that is needed to compile these rules again, with no path of this machine. The script is last."""
        numbers = {path: number for number, path in enumerate(self.script.bundle)}
        files = [
            {
                "name": Path(path).name,
                "library": unit.file.source.library,
                "needs": {name: numbers[link] for name, link in unit.links.items()},
                "text": unit.file.source.text,
            }
            for path, unit in self.script.bundle.items()
        ]
        return {"seats": self.seats, "options": self.options, "files": files}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rules":
        files = data["files"]
        sources = [
            Source(f"<saved {i}>/{file['name']}", file["text"], file["library"])
            for i, file in enumerate(files)
        ]

        def find(importer: Source, name: Name) -> Source:
            number: int = files[sources.index(importer)]["needs"][name.name]
            return sources[number]

        return cls(read_script(sources[-1], find), data["seats"], data["options"])

    @cached_property
    def fingerprint(self) -> str:
        return digest(repr(self.to_json()))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rules) and self.fingerprint == other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.from_json, (self.to_json(),)
