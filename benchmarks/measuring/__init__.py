"""The parts of speed.py and scale.py. They need Linux, for /proc."""

import sys
from pathlib import Path

# The wiki and the Redis that the tests start serve the benchmarks too.
sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
