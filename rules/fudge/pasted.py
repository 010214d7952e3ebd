"""Reading pasted approaches, on this game's ladder or on Fate Accelerated's."""

import re
from typing import NamedTuple

from rules import names
from rules.fudge.traits import LEVELS, Approach
from rules.ladder import Level, clamp
from rules.refusal import Refusal

_HOW = "Write each approach with its rating, like this: Quick +2, Sneaky +1, Forceful -1."
_OURS = {word.lower(): int(level) for word, level in LEVELS.items()}
_FATE_WORDS = ("terrible", "poor", "mediocre", "average", "fair", "good", "great", "superb")
_FATES = {word: number for number, word in enumerate(_FATE_WORDS, -2)}
_WORD, _NUMBER = rf"(?:{'|'.join(_FATES)})\b", r"[-+]?\d{1,9}"
_TOKEN = re.compile(rf"{_WORD}(?: ?\(?{_NUMBER})?|{_NUMBER}(?: ?\(?{_WORD})?|[^\W\d_]+")
_NEXT_SECTION = re.compile(r"\b(?:aspects|consequences|high concept|refresh|stress|stunts?)\b")


class Block(NamedTuple):
    ratings: dict[Approach, Level]  # in the order in which they were written
    from_fate: bool


def read_approaches(text: str) -> Block:
    """Read ratings that come before or after their approaches, or six alone, from Careful on.

    Of a whole character, only what follows "Approaches" is read. Fate's Average (+1) becomes Fair.
    """
    text = re.sub("[−–]", "-", text.lower()).split("approaches", 1)[-1]
    tokens = _TOKEN.findall(_NEXT_SECTION.split(text)[0])
    written = _paired([each for each in tokens if each not in ("and", "at", "is", "are")])
    parts = [_parts(rating) for rating in written.values()]
    from_fate = _is_fate(parts)
    ladder, zero = (_FATES, _FATES["average"]) if from_fate else (_OURS, 0)
    steps = [(ladder[word] if number is None else number) - zero for word, number in parts]
    if any(step != clamp(step) for step in steps):
        raise Refusal(f"One of those ratings is off the ladder, which ends at Superb. {_HOW}")
    return Block(dict(zip(written, map(clamp, steps), strict=True)), from_fate)


def _paired(tokens: list[str]) -> dict[Approach, str]:
    """Give each approach its rating. Several in a row share one."""
    is_rating = re.compile(f"{_WORD}|{_NUMBER}").match
    if len(tokens) == len(Approach) and all(map(is_rating, tokens)):
        return dict(zip(Approach, tokens, strict=True))
    rating_first = bool(tokens and is_rating(tokens[0]))
    paired: dict[Approach, str] = {}
    rating, unused = "", False
    for token in tokens if rating_first else reversed(tokens):
        if is_rating(token):
            if unused:
                raise Refusal(f"“{rating}” has no approach. {_HOW}")
            rating, unused = token, True
            continue
        approach = names.find(token, list(Approach), "approach")
        if not rating or approach in paired:
            raise Refusal(f"{approach} needs one rating. {_HOW}")
        paired[approach], unused = rating, False
    if unused or not paired:
        raise Refusal(_HOW)
    return paired if rating_first else dict(reversed(paired.items()))


def _parts(rating: str) -> tuple[str, int | None]:
    """The word and the number in a rating such as "good (+3"."""
    word, number = re.search(_WORD, rating), re.search(_NUMBER, rating)
    return word[0] if word else "", int(number[0]) if number else None


def _is_fate(parts: list[tuple[str, int | None]]) -> bool:
    """Whether there is a word or a pairing that only Fate has, or its numbers from 0 to +3."""
    if any(word and (word not in _OURS or n not in (None, _OURS[word])) for word, n in parts):
        return True
    bare = [number for word, number in parts if number is not None and not word]
    return bool(bare) and min(bare) >= 0 and max(bare) >= _FATES["good"]
