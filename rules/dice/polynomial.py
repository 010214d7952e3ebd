"""Fast arithmetic on lists of weights, as the coefficients of polynomials.

A polynomial packed into one integer, a fixed number of bytes to each coefficient, is multiplied
by multiplying that integer.
"""

from collections.abc import Sequence
from math import log2
from operator import mul

from rules.dice.work import multiplying, spend

_BRIEF_BITS = 150_000  # Python multiplies two such integers in a few milliseconds


def width_for(largest: int) -> int:
    """The bytes that a coefficient needs."""
    return largest.bit_length() // 8 + 1


def pack(weights: Sequence[int], width: int) -> int:
    return int.from_bytes(b"".join([w.to_bytes(width, "little") for w in weights]), "little")


def unpack(packed: int, width: int) -> list[int]:
    raw = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(raw[at : at + width], "little") for at in range(0, len(raw), width)]


def multiply(a: int, b: int) -> int:
    """a * b, by Karatsuba's split. One long multiplication would hold up every other thread."""
    if a.bit_length() * b.bit_length() <= _BRIEF_BITS**2:
        return a * b
    half = max(a, b).bit_length() // 2
    (a_high, a_low), (b_high, b_low) = ((n >> half, n & ((1 << half) - 1)) for n in (a, b))
    if not (a_high and b_high):
        middle = multiply(a_high, b_low) + multiply(a_low, b_high)
        return (middle << half) + multiply(a_low, b_low)
    high, low = multiply(a_high, b_high), multiply(a_low, b_low)
    middle = multiply(a_high + a_low, b_high + b_low) - high - low
    return (high << 2 * half) + (middle << half) + low


def product_steps(length: float, other_length: float, bits: float) -> float:
    """The work in a product whose coefficients have that many bits."""
    packing = 20 + 3 * (length + other_length) * multiplying(bits)
    return packing + multiplying(length * (bits + 8), other_length * (bits + 8))


def product(some: Sequence[int], others: Sequence[int]) -> list[int]:
    width = width_for(sum(some) * sum(others))
    spend(product_steps(len(some), len(others), 8 * width))
    return unpack(multiply(pack(some, width), pack(others, width)), width)


def power(weights: Sequence[int], exponent: int) -> list[int]:
    """The polynomial to that power, by the shorter way. Its first coefficient must not be 0."""
    bits, length = log2(sum(weights)), len(weights) * exponent
    squaring = 1.5 * product_steps(length / 2, length / 2, bits * exponent)
    recurring = length * (len(weights) + 6) * multiplying(bits * exponent, bits + 30)
    spend(min(squaring, recurring))
    return (_by_squaring if squaring < recurring else _by_recurrence)(weights, exponent)


def _by_squaring(weights: Sequence[int], exponent: int) -> list[int]:
    width = width_for(sum(weights) ** exponent)
    base, packed = pack(weights, width), 1
    for bit in f"{exponent:b}":
        packed = multiply(packed, packed)
        if bit == "1":
            packed = multiply(packed, base)
    return unpack(packed, width)


def _by_recurrence(weights: Sequence[int], exponent: int) -> list[int]:
    """J. C. P. Miller's recurrence, which follows from P'·f = n·f'·P for P = f^n."""
    first, *rest = weights
    factors = [(exponent + 1) * i * weight for i, weight in enumerate(rest, 1)]
    powered = [first**exponent]
    for k in range(1, exponent * len(rest) + 1):
        factors = [factor - weight for factor, weight in zip(factors, rest, strict=True)]
        powered.append(sum(map(mul, factors, reversed(powered))) // (k * first))
    return powered


def uniform_power(sides: int, count: int) -> list[int]:
    """(1 + x + ... + x^(sides-1))^count, whose recurrence has three terms however many sides."""
    length = count * (sides - 1) + 1
    spend(3 * length * multiplying(count * log2(sides)))
    half = [1]
    for k in range(1, (length + 1) // 2):
        weight = (k - 1 + count) * half[-1]
        if k >= sides:
            weight += (k - sides - count * sides) * half[k - sides]
        if k > sides:
            weight += (length + sides - k) * half[k - sides - 1]
        half.append(weight // k)
    return half + half[: length // 2][::-1]
