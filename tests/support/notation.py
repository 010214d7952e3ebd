"""Hypothesis strategies for dice notation."""

from hypothesis import strategies as st

_DICE = "0 1 2 3 6 10 20 100 10000 999999 d d d6 d20 dF d% k kh kl dl dh ! !! e x ie r ro rr ir"
_THE_REST = "t cs f df vs adv dis > >= < <= = + - * / ( ) [ ] # ; , { } × − ≥ ５ İ fire"
_NEWER = "!p mi ma min max s <> != // % floor( ceil( max( abs( diff tn dc Good д <:a:1> }kh )d"
PIECES = [*_DICE.split(), *_THE_REST.split(), *_NEWER.split(), *[" "] * 8]

near_notation = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
any_text = st.text(max_size=40) | near_notation | near_notation.map("3d6".__add__)


@st.composite
def pools(draw, most_dice=3, most_sides=6):
    """A small pool with any mix of modifiers. A few are refused, as endless or contradictory."""
    number, sides = draw(st.integers(1, most_dice)), draw(st.integers(2, most_sides))

    def maybe(*words):
        comparison = draw(st.sampled_from(["=", ">=", "<=", "<>"]))
        word = draw(st.sampled_from(["", *words]))
        if (word, comparison) == ("!", "="):  # which rollers disagree about
            comparison = ""
        return word and f"{word}{comparison}{draw(st.integers(1, sides))}"

    def numbered(most, *words):
        word = draw(st.sampled_from(["", "", *words]))
        return word and f"{word}{draw(st.integers(1, most))}"

    throwing = maybe("ro", "rr") + maybe("!", "!", "!!", "!p", "!!p")
    bounds = numbered(sides, "min", "max")
    keeps = numbered(number, "kh", "kl", "dh", "dl") + numbered(1, "dh", "dl")
    hits = maybe("t")
    return f"{number}d{sides}{throwing}{bounds}{keeps}{hits}{hits and maybe('f')}"


_SHAPES = [
    *["{} + {}", "{}-{}", "{} * -{}", "({}) / {}", "{} // {}", "{} % {}", "{} [fire] + {}"],
    *["ceil({}/{})", "round({} / {})", "abs({} - {})", "max({}, {})", "min({}, 3, {})"],
    *["{{{}, {}}}", "{{{}, {}, 4}}kh2", "({}, {})dl1t<3", "({})d4! + {}", "({})d({})kh1"],
]
_sums = st.recursive(
    pools() | st.sampled_from(["1", "2", "d20 adv", "4dF", "4dF + Good", "3d6sd"]),
    lambda parts: st.builds(str.format, st.sampled_from(_SHAPES), parts, parts),
    max_leaves=4,
)
formulas = st.builds(str.__add__, _sums, st.sampled_from(["", " vs 4", " > 2", " <> 1", " diff 5"]))
