"""The difference between two JSON values, in the shape of those values.

    [value]               it becomes this value
    []                    the key is removed
    [start, stop, items]  that slice of a list becomes these items
    {key: delta, ...}     these keys of an object, or places in a list, change

Strings, and lists of plain values, are never cut up. So an erasure finds the same ids in a delta
as in a document, and can treat both alike.
"""

from typing import Any

Delta = list[Any] | dict[str, Any]


def between(start: Any, goal: Any) -> Delta:
    """Return the delta between two different values."""
    if isinstance(start, dict) and isinstance(goal, dict):
        return _between_objects(start, goal)
    if isinstance(start, list) and isinstance(goal, list) and _is_nested(start or goal):
        return _between_lists(start, goal)
    return [goal]


def apply(start: Any, delta: Delta) -> Any:
    if isinstance(delta, list):
        if len(delta) == 1:
            return delta[0]
        first, stop, items = delta
        return [*start[:first], *items, *start[stop:]]
    if isinstance(start, list):
        changed = list(start)
        for place, inner in delta.items():
            changed[int(place)] = apply(start[int(place)], inner)
        return changed
    result = dict(start)
    for key, inner in delta.items():
        if inner == []:
            del result[key]
        else:
            result[key] = apply(start.get(key), inner)
    return result


def _is_nested(items: list[Any]) -> bool:
    return bool(items) and isinstance(items[0], dict | list)


def _between_objects(start: dict[str, Any], goal: dict[str, Any]) -> Delta:
    kept = [key for key in start if key in goal]
    if kept != list(goal)[: len(kept)]:  # the order of keys can be an order of play
        return [goal]
    delta: dict[str, Any] = {key: [] for key in start if key not in goal}
    for key, value in goal.items():
        if key not in start:
            delta[key] = [value]
        elif start[key] != value:
            delta[key] = between(start[key], value)
    return delta


def _between_lists(start: list[Any], goal: list[Any]) -> Delta:
    if len(start) == len(goal):
        pairs = enumerate(zip(start, goal, strict=True))
        return {str(place): between(old, new) for place, (old, new) in pairs if old != new}
    shorter = min(len(start), len(goal))
    head = tail = 0
    while head < shorter and start[head] == goal[head]:
        head += 1
    while head + tail < shorter and start[-1 - tail] == goal[-1 - tail]:
        tail += 1
    return [head, len(start) - tail, goal[head : len(goal) - tail]]
