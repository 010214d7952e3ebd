"""Running one piece of a benchmark in a process of its own, under a cap on memory and time."""

import contextlib
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import uvloop

T = TypeVar("T")


class Runner:
    """`failures` says what did not reach its end, and why.

    The cap on memory holds for the piece, and again for each process that it starts.
    """

    def __init__(self, *, seconds: float, megabytes: int) -> None:
        self._seconds, self._megabytes = seconds, megabytes
        self.failures: list[str] = []

    def run(self, name: str, work: Callable[[], Awaitable[T] | T]) -> T | None:
        """Return what `work` gives, or None if it fails. Nothing that it started is left behind."""
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            group = process.submit(_confine, self._megabytes, folder).result()
            outcome = process.submit(_carry_out, work)
            try:
                error = outcome.exception(self._seconds)
            except TimeoutError:
                error = TimeoutError(f"it was stopped after {self._seconds:g} s")
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(group, signal.SIGKILL)
        if error is None:
            return outcome.result()
        self.failures.append(f"{name}: {repr(error)[:200]}")
        print(f"\n{name} failed: {error.__cause__ or error}", file=sys.stderr)
        return None


def _confine(megabytes: int, folder: str) -> int:
    """Cap this process, and return the id of a new group for it and all that it starts."""
    os.setsid()
    resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
    tempfile.tempdir = folder
    sys.stdout.reconfigure(line_buffering=True)
    return os.getpid()


def _carry_out(work: Callable[[], Awaitable[T] | T]) -> T:
    try:
        result = work()
        return uvloop.run(result) if isinstance(result, Awaitable) else result
    except Exception as error:  # what it holds may not pass between processes
        raise RuntimeError(repr(error)) from error
