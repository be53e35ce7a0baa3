"""Finds the locals that a function has to keep in the state while it is paused."""

from collections.abc import Iterator, Sequence

from pokerdsl.dsl.ir import instructions as ir
from pokerdsl.runtime.backend.shaping import is_site


def live_at_sites(
    nodes: Sequence[ir.Node], parameters: Sequence[str], pausing: set[str]
) -> Iterator[list[str]]:
    """For each place where the function can pause, in order, the locals that are needed afterwards.

    A local lives from where it is first set to where it is last used, or to the end of any loop that
    uses it and began after it was set.
    """
    born = dict.fromkeys(parameters, 0)
    dies: dict[str, int] = {}
    sites = []
    clock = 0

    def visit(nodes: Sequence[ir.Node]) -> None:
        nonlocal clock
        for head, body, otherwise in nodes:
            start = clock = clock + 1
            dies.update({name: clock for name in ir.parts(head) if isinstance(name, str)})
            target = head.name if isinstance(head, ir.For) else getattr(head, "target", None)
            if isinstance(target, str):
                born.setdefault(target, clock)
            if is_site(head, pausing):
                sites.append(clock)
            visit(body)
            visit(otherwise)
            if isinstance(head, ir.While | ir.For):
                clock += 1
                dies.update(
                    {name: clock for name, end in dies.items() if born.get(name, start) < start <= end}
                )

    visit(nodes)
    born.pop(ir.OFFERED, None)
    return ([name for name, start in born.items() if start < site < dies.get(name, 0)] for site in sites)
