"""`derring try`, in a real browser."""

import pytest

from tests.support.browser import CHROMIUM, sandbox


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the path")
def test_the_sandbox_is_ready_to_play_and_ends_cleanly():
    with sandbox() as table:
        table.shows("The party")
        table.slash("roll", dice="7d1")
        table.shows("7d1")
        table.slash("blood spend")
        table.shows("boost held")  # the pinned roster followed
        table.become("GM")
        table.slash("undo")
        table.shows("Undone")
