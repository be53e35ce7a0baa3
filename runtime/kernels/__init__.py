"""Functions that emitted code calls, in the restricted Python that both CPython and numba run.

A kernel takes and returns integers. A parameter annotated `Cells` or `Lookup` becomes a bare pointer
under numba, so a kernel never slices one or asks its length. All kernels share one namespace there.
"""

from collections.abc import MutableSequence, Sequence

Cells = MutableSequence[int]
"""64-bit integers."""
Lookup = Sequence[int]
"""32-bit integers."""
