"""Pacing connections to Discord, which resets the token of a bot that makes 1,000 in a day."""

_RESERVE = 20  # starts that a crash loop leaves for the reconnections of other processes
_BRIEF = 1  # a pause of fewer seconds is skipped


def pause_before_start(total: int, remaining: int, reset_after: float, shards: int) -> float:
    """Seconds to wait: none while few starts are used, then ever more, so that they never run out.

    Discord does the counting, so this holds across crashes, containers and machines.
    """
    restarts_left = (remaining - _RESERVE) // shards
    if restarts_left < 1:
        return reset_after if remaining < total else 0
    pause = reset_after / restarts_left * (1 - remaining / total) ** 2
    return pause if pause >= _BRIEF else 0
