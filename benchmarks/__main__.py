"""The races of `speed` and `analysis` in one table: `python -m benchmarks [ROUNDS]`."""

import sys

from benchmarks import analysis, speed
from benchmarks.racing import main

sys.exit(main(speed.races, analysis.races))
