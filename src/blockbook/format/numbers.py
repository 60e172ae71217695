"""Reading a written number whole, as a reader does, and comparing it with a computed one."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from blockbook.findings import FaultError, show
from blockbook.format import numerals
from blockbook.format.numerals import AMOUNT, FRAC, NUMERAL, RAISED, SCALE, VULGAR

Span = tuple[int, int]
# What float32 arithmetic may be off by.
_NOISE = Fraction(1, 10**6)
_HALF = (1 + _NOISE) / 2
_POWERS_OF_TEN = {"%": -2, "‰": -3, "‱": -4, "十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_POWERS_OF_TEN |= {"k": 3, "K": 3, "M": 6, "G": 9, "B": 9, "T": 12}
_SCALES = f"[{''.join(_POWERS_OF_TEN)}]*"
_DECIMAL = r"(?:\d{1,3}(?:_\d{3})+|\d*)(?:\.\d+(?:_\d+)*)?(?:[eE]\{?[-−+＋]?\d{1,3}\}?)?"
_ASCII = str.maketrans("−＋", "-+", "{}")
_DIGITS = re.compile(r"([0-9]{1,20})(?:\.([0-9]{1,20}))?")
_ITEM = re.compile(r"(?<![^_\W])−?[1-9]\d*(?:\.\d+)?(?=_|\Z)", re.A)
# What makes a number an operand: `n/2`, `\ln 2`, `e^2`. `ViT-B/16` is a name.
_FUNCTIONS = "ln|log|exp|sin|cos|tan|sqrt"
_OPERATOR_SIGN = re.compile(rf"/|\^|{FRAC}|{_FUNCTIONS}")
_OPERATOR = (
    rf"(?:(?:(?<=[α-ω{numerals.VARIABLE})\]}}=])|(?<=[A-Za-z])(?<![-A-Za-z].)) *(?P<slash>/)"
    rf"|(?P<sign>\^|{FRAC}(?:\{{.*\}}(?=\{{))?)"
    rf"|(?<![A-Za-z])(?P<name>{_FUNCTIONS}) *(?:_\{{?\w+\}}?(?!\d))?)[ {{(]*\Z"
)
# In `3–5 万`, `70、80、90%` and `(7.5±0.2)%` the scale may be meant for every number.
_AND = "[-~—到至、和与或/]+|,? *(?:to|and|or)"
_COMMA = f"(?:[,，]|{_AND})"
_SHARED_SCALE = re.compile(
    rf" *+(?:(?:(?:{_COMMA} *{NUMERAL} *+){{1,20}}{_COMMA}|{_AND})"
    rf" *(?P<upper>{NUMERAL})|± *{NUMERAL}|(?=\)[ %‰万亿×]))"
    rf"(?:{SCALE}|\) *[%‰万亿]|\)? *{numerals.TIMES_TEN})"
)
_DOUBTS = {
    numerals.DOUBTFUL_SIGN: (
        "may be negative or not: write −3 if it is, and else $n-3$, or a colon before the 3"
    ),
    numerals.DOUBTFUL_GAP: "may be one number or several: write 1200 for one, and 1, 200 for two",
    "[个成折]|dozen|\\d{4} *[百千]$": "may end in a scale or a word: write 3 亿, 30% or 5-fold",
    f"{numerals.VARIABLE}| [kKMGBT]|[mbwW兆]$": (
        r"may end in a scale, a unit or a variable: write 5k, 5\text{k}, 5 kB or 5\cdot k"
    ),
    "": "is in no form that can be read as one number",
}


class UnreadableNumberError(FaultError):
    code = "claim-number"
    usual_mend = (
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
        if (actual := Decimal(str(computed)).as_integer_ratio()) == self.value.as_integer_ratio():
            return True
        difference = abs(self.value - Fraction(*actual))
        if self.step and difference > self.step * _HALF:
            return False  # A digit that is written is wrong.
        if self.step and rounded:
            return True
        size = abs(self.value)
        if isinstance(computed, int) or (not self.step and computed.is_integer() and size < 2**53):
            return False
        # Relative for large numbers, which float32 holds no better, and for very small ones.
        return difference <= (_NOISE * size if size > 1 else min(_NOISE, size / 1000 or _NOISE))


def read_number(
    shown: str, start: int, end: int, quoted: Span, slots: Sequence[Span] = ()
) -> Number:
    """The whole number that `shown[start:end]` is a part of.

    It is an operand instead where the quote, at `quoted`, spells out the rest of the expression.
    `slots` are the places of each `{}` in that quote.
    """
    found = numerals.numerals_in(shown)
    touched = found.overlapping(start, end)
    if len(touched) != 1:
        raise UnreadableNumberError(f"{show(shown[start:end])} is not shown as one number")
    first, last = found.spans[touched[0]]
    slot, quote = found.span(start, end), found.span(*quoted)
    spelt = found.plain[slice(*quote)]  # `{}/` tells which side of the slash it means.
    is_spelt = (quote[0] <= first or spelt[:1] == "/") and (last <= quote[1] or spelt[-1:] == "/")
    if is_spelt and not _DIGITS.fullmatch(found.plain, first, last):
        operands = (it.span() for it in re.compile(AMOUNT).finditer(found.plain, first, last))
        around = (it for it in operands if it[0] <= slot[0] and slot[1] <= it[1])
        first, last = next(around, (first, last))
    if len(slots) > 1 and sum(first <= found.span(*it)[0] < last for it in slots) > 1:
        # With a `{}` for each part, `64,128,256` is a list.
        parts = (it.span() for it in _ITEM.finditer(found.plain, first, last))
        if slot not in parts or first < quote[0] or quote[1] < last:
            whole = shown[slice(*found.place(first, last))]
            raise UnreadableNumberError(f"{show(whole)} is one number: quote it with one {{}}")
        first, last = slot
    start, end = found.place(first, last)
    text, plain = shown[start:end].replace("$", ""), found.plain[first:last]
    text = text if "{" in text else text.replace("}", "")  # Of `\mathbf{5}\%`, say.
    value, step = _worth(plain, text)
    before = found.plain, max(0, first - 40), first
    operator = _OPERATOR_SIGN.search(*before) and re.compile(_OPERATOR).search(*before)
    if operator and operator.end(operator.lastgroup or 0) <= quote[0]:
        raise UnreadableNumberError(f"{show(text)} is only a part: quote what comes before it too")
    if value and _shares_scale(value, found.plain, last) and not re.search(SCALE, plain):
        raise UnreadableNumberError(
            f"{show(text)} may share the scale that follows: give each number its own, as in 3%–5%"
        )
    return Number(text, start, end, value, step)


def whole_number(text: str) -> Number:
    """For a text that holds nothing else."""
    return read_number(text, 0, len(text), (0, len(text)))


def _worth(plain: str, text: str) -> tuple[Fraction, Fraction | None]:
    if digits := _DIGITS.fullmatch(plain):  # As most numbers are.
        decimals = digits[2] or ""
        return Fraction(int(digits[1] + decimals), 10 ** len(decimals)), _scale("", -len(decimals))
    try:
        if len(plain) > 200 or re.search(r" [kKMGBT]|\d{4} *[百千]$", plain):
            raise ValueError(plain)
        return _evaluate(re.sub("的(.+)次[方幂]", r"^\1", re.sub(f"{RAISED}+", _lowered, plain)))
    except (ValueError, ArithmeticError):
        doubt = next(doubt for sign, doubt in _DOUBTS.items() if re.search(sign, plain))
        raise UnreadableNumberError(f"{show(text)} {doubt}") from None


def _lowered(exponent: re.Match[str]) -> str:
    return "^" + unicodedata.normalize("NFKC", exponent[0]).replace("+", "")


def _shares_scale(value: Fraction, plain: str, end: int) -> bool:
    shared = _SHARED_SCALE.match(plain, end)
    if shared and shared["upper"] and re.fullmatch(r"[\d_]*\.?\d+", shared["upper"]):
        # `500–2k` starts at 500.
        return value < 20 * Fraction(shared["upper"]) or shared[0].endswith(("%", "‰"))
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
        digits = Decimal(match[1].translate(_ASCII))
        step = _scale(match[2], int(digits.as_tuple().exponent))
        return Fraction(digits) * _scale(match[2]) if match[2] else Fraction(digits), step
    if match := re.fullmatch("([十百千万亿]+)分之(.+)", plain):
        return _scaled(match[2], 1 / _scale(match[1]))
    if match := re.fullmatch(r"([^/]+)(?:[×xX*]|乘以?)(10\^[^/]+)", plain):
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


@lru_cache
def _scale(signs: str, exponent: int = 0) -> Fraction:
    return Fraction(10) ** (exponent + sum(_POWERS_OF_TEN[sign] for sign in signs))
