"""A piece of a benchmark that goes over a cap is reported, and the next one still runs."""

import sys
import time
from functools import partial

import pytest

from benchmarks.capped import Runner

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


def test_a_piece_that_takes_too_much_memory_does_not_stop_the_next():
    runner = Runner(seconds=60, megabytes=500)
    assert runner.run("greedy", partial(bytearray, 10**9)) is None
    assert runner.run("modest", partial(sum, [1, 2])) == 3
    [failure] = runner.failures
    assert failure.startswith("greedy")
    assert "MemoryError" in failure


def test_a_piece_that_never_ends_is_stopped():
    runner = Runner(seconds=0.1, megabytes=500)
    assert runner.run("endless", partial(time.sleep, 3600)) is None
    [failure] = runner.failures
    assert failure.startswith("endless")
    assert "stopped after" in failure
