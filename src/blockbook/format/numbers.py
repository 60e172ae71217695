"""Reading a written number whole, as a reader does, and comparing it with a computed one."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from blockbook.findings import show
from blockbook.format import numerals
from blockbook.format.numerals import AMOUNT, FRAC, NUMERAL, RAISED, SCALE, VULGAR

# What float32 arithmetic may be off by.
_NOISE = Fraction(1, 10**6)
_POWERS_OF_TEN = {"%": -2, "‰": -3, "‱": -4, "十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_POWERS_OF_TEN |= {"k": 3, "K": 3, "M": 6, "G": 9, "B": 9, "T": 12}
_SCALES = f"[{''.join(_POWERS_OF_TEN)}]*"
_DECIMAL = r"(?:\d{1,3}(?:_\d{3})+|\d*)(?:\.\d+(?:_\d+)*)?(?:[eE]\{?[-−+＋]?\d{1,3}\}?)?"
_ASCII = str.maketrans("−＋", "-+", "{}")
_AMOUNT = re.compile(AMOUNT)
# In `3–5 万` and `(7.5±0.2)%` the scale may be meant for both numbers.
_SHARED_SCALE = re.compile(
    rf" *(?:(?:[-~—到至]+|to) *(?P<upper>{NUMERAL})|± *{NUMERAL}|(?=\)[ %‰万亿×]))"
    rf"(?:{SCALE}|\) *[%‰万亿]|\)? *{numerals.TIMES_TEN})"
)
_DOUBTS = {
    numerals.DOUBTFUL_SIGN: "may be negative or follow a dash: join a sign to its digits, as in −3",
    numerals.DOUBTFUL_GAP: "may be one number or several: write 1200 for one, and 1, 200 for two",
    f"{numerals.VARIABLE}| [kKMGBT]|[mbw兆]$": (
        r"may end in a scale, a unit or a variable: write 5k, 5\text{k}, 5 kB or 5\cdot k"
    ),
    "": "is in no form that can be read as one number",
}


class UnreadableNumberError(Exception):
    mend = (
        "Write the number in a plainer form, or quote the whole expression with a {} for each "
        "number in it, or claim the sentence as a pinned statement."
    )


@dataclass(frozen=True, slots=True)
class Number:
    text: str
    start: int
    end: int
    value: Fraction
    # What 1 in the last digit is worth. None for a fraction or a power, which is exact.
    step: Fraction | None

    def agrees_with(self, computed: float, *, rounded: bool) -> bool:
        if isinstance(computed, float) and not math.isfinite(computed):
            return False
        size, difference = abs(self.value), abs(self.value - Fraction(str(computed)))
        if self.step and difference > self.step / 2 * (1 + _NOISE):
            return False  # A digit that is written is wrong.
        if self.step and rounded:
            return True
        if isinstance(computed, int) or (not self.step and computed.is_integer() and size < 2**53):
            return difference == 0
        # Relative for large numbers, which float32 holds no better, and for very small ones.
        return difference <= (_NOISE * size if size > 1 else min(_NOISE, size / 1000 or _NOISE))


def read_number(shown: str, start: int, end: int, quoted: tuple[int, int]) -> Number:
    """The whole number that `shown[start:end]` is a part of.

    It is an operand instead where the quote, at `quoted`, spells out the rest of the expression.
    """
    found = numerals.numerals_in(shown)
    touched = found.overlapping(start, end)
    if len(touched) != 1:
        raise UnreadableNumberError(f"{show(shown[start:end])} is not shown as one number")
    first, last = found.spans[touched[0]]
    slot, quote = found.span(start, end), found.span(*quoted)
    if quote[0] <= first and last <= quote[1]:
        operands = (it.span() for it in _AMOUNT.finditer(found.plain, first, last))
        around = (it for it in operands if it[0] <= slot[0] and slot[1] <= it[1])
        first, last = next(around, (first, last))
    start, end = found.place(first, last)
    text, plain = shown[start:end].replace("$", ""), found.plain[first:last]
    text = text if "{" in text else text.replace("}", "")  # Of `\mathbf{5}\%`, say.
    try:
        if len(plain) > 200 or re.search(" [kKMGBT]", plain):
            raise ValueError(plain)
        value, step = _evaluate(re.sub(f"{RAISED}+", _lowered, plain))
    except (ValueError, ArithmeticError):
        doubt = next(doubt for sign, doubt in _DOUBTS.items() if re.search(sign, plain))
        raise UnreadableNumberError(f"{show(text)} {doubt}") from None
    if value and not re.search(SCALE, plain) and _shares_scale(value, found.plain, last):
        raise UnreadableNumberError(
            f"{show(text)} may share the scale that follows: give each number its own, as in 3%–5%"
        )
    return Number(text, start, end, value, step)


def _lowered(exponent: re.Match[str]) -> str:
    return "^" + unicodedata.normalize("NFKC", exponent[0]).replace("+", "")


def _shares_scale(value: Fraction, plain: str, end: int) -> bool:
    shared = _SHARED_SCALE.match(plain, end)
    if shared and shared["upper"] and re.fullmatch(r"[\d_]*\.?\d+", shared["upper"]):
        return value < Fraction(shared["upper"])  # `500–2k` starts at 500.
    return bool(shared)


def _evaluate(plain: str) -> tuple[Fraction, Fraction | None]:
    """The value and the step of a respelt number."""
    if re.search(r"\d +\d", plain):
        raise ValueError(plain)
    plain = plain.replace(" ", "")
    if plain.startswith(("−", "＋")):
        value, step = _evaluate(plain[1:])
        return -value if plain[0] == "−" else value, step
    if match := re.fullmatch(f"(?=[\\d.])({_DECIMAL})({_SCALES})", plain):
        digits, scale = Decimal(match[1].translate(_ASCII)), _scale(match[2])
        return Fraction(digits) * scale, Fraction(10) ** int(digits.as_tuple().exponent) * scale
    if match := re.fullmatch("([十百千万亿]+)分之(.+)", plain):
        return _scaled(match[2], 1 / _scale(match[1]))
    if match := re.fullmatch(r"([^/]+)[×x*](10\^[^/]+)", plain):
        return _scaled(match[1], _value(match[2]))
    if match := re.fullmatch(r"(\d+([百千万亿]+))(零?)([\d.百千万亿零]+)", plain):
        rest, step = _evaluate(match[4])
        # `1 万 2` may be 12000.
        is_clear = match[3] or not match[4].isdigit() or rest * 10 >= _scale(match[2])
        if is_clear and rest < _scale(match[2]):
            return _value(match[1]) + rest, step
    return _exact(plain), None


def _exact(plain: str) -> Fraction:
    if match := re.fullmatch(rf"{FRAC}\{{(.+)\}}\{{(.+)\}}({_SCALES})", plain):
        return _value(match[1]) / _value(match[2]) * _scale(match[3])
    if (match := re.fullmatch("([^/]+)/([^/]+)", plain)) and not re.search(SCALE, plain):
        return _value(match[1]) / _value(match[2])
    if match := re.fullmatch("(.+)分之(.+)", plain):
        return _value(match[2]) / _value(match[1])
    if match := re.fullmatch(rf"(\d*)({VULGAR})({_SCALES})", plain):
        part = Fraction(unicodedata.normalize("NFKC", match[2]).replace("⁄", "/"))
        return (int(match[1] or 0) + part) * _scale(match[3])
    if match := re.fullmatch(
        rf"([\d._]+)\^[{{(]?([−＋]?\d{{0,3}}(?:\.\d+)?)[}})]?({_SCALES})", plain
    ):
        return Fraction(_value(match[1]) ** _value(match[2])) * _scale(match[3])
    raise ValueError(plain)


def _value(plain: str) -> Fraction:
    return _evaluate(plain)[0]


def _scaled(plain: str, scale: Fraction) -> tuple[Fraction, Fraction | None]:
    value, step = _evaluate(plain)
    return value * scale, step and step * scale


def _scale(signs: str) -> Fraction:
    return Fraction(10) ** sum(_POWERS_OF_TEN[sign] for sign in signs)
