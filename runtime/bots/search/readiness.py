"""Compiling and studying for a game ahead of its first move."""

from collections.abc import Callable

from pokerdsl.runtime.bots.search.kernels import poker, study, tree, watching, worlds
from pokerdsl.runtime.bots.search.lessons import lessons_for
from pokerdsl.runtime.bots.search.rig import rig_for
from pokerdsl.runtime.bots.search.tiers import NATIVE
from pokerdsl.runtime.engine.rules import Rules


def prepare(rules: Rules, progress: Callable[[str], None], searching: bool) -> None:
    rig, title = rig_for(rules, NATIVE), rules.game.title
    kernels: list[Callable[..., int]] = [worlds.wander]
    kernels += (poker.size_up, study.study) if rig.poker else (tree.grow,)
    kernels += (poker.race, watching.watch) if rig.poker and (searching or rig.odd_moves) else ()
    for step, kernel in enumerate(kernels, 1):
        progress(f"Compiling the bots, part {step} of {len(kernels)}")
        NATIVE.kernel(kernel)
    progress(f"Compiling {title} for the bots")
    rig.table(1, 0)
    progress(f"The bots are studying {title}")
    lessons_for(rig)
