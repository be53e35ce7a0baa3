"""numba's decorator for kernels that no game's code is part of. Importing this imports numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

from pokerdsl.dsl.folders import cache_folder

_Function = TypeVar("_Function", bound=Callable[..., Any])


def jit(**options: Any) -> Callable[[_Function], _Function]:
    """Compiles at the first call, and caches in our own folder if that can be written.

    numba notices a change only to the function's own file, so a kernel's callees belong in that file.
    """

    def decorate(function: _Function) -> _Function:
        kernel = numba.njit(**{"nogil": True, "error_model": "numpy", **options})(function)
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder() / "numba")
        with suppress(RuntimeError):
            kernel.enable_caching()
        numba.config.CACHE_DIR = usual
        return cast(_Function, kernel)

    return decorate
