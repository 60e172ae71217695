"""Writing another value the way that a number in the text is written."""

import re
import statistics
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import chain, islice

from blockbook.format.numbers import Number, UnreadableNumberError, whole_number

_DECIMAL = re.compile(
    r"(?P<sign>[-−–－+] *)?"
    r"(?P<whole>\d{1,3}(?:(?P<comma>[,_\u2009\u202f]|\{,\}|\\,)\d{3})+|\d*)(?:\.(?P<part>\d+))?"
    r"(?:(?P<power>[eE]|(?: *\\times *| *× *)10\^)\{?[-−+]?\d+\}?)?(?P<scale>[^\d.]*)"
)
_FRACTION = re.compile(r"[-−]?(?:(\\[dt]?frac)\{\d+\}\{\d+\}|\d+ */ *\d+)")
_MOST_EXACT_DIGITS, _APPROXIMATE_DIGITS = 6, 3
_NEAR = 0.05


def written_like(number: Number, was: float, value: float, *, rounded: bool) -> str:
    """`value` in place of `was`, for which the text has `number`. A minus is a hyphen.

    A number that had been rounded keeps its decimals. One that was exact gets those that it
    needs, so that 0.2 can become 0.05; if there are too many, and it claims to be exact, a ≈.
    """
    if value == was:
        return number.text
    keeps_decimals = rounded and not number.agrees_with(was, rounded=False)
    if number.agrees_with(value, rounded=keeps_decimals):
        return number.text
    most = _APPROXIMATE_DIGITS + 1 if rounded else _MOST_EXACT_DIGITS
    for text in _candidates(number, value, most):
        if _says(text.replace("-", "−"), value, keeps_decimals):
            return text
    return ("" if rounded else "≈") + _decimal(number, value, _APPROXIMATE_DIGITS)


def accepted(number: Number, values: list[float], *, rounded: bool) -> str | None:
    """A text in the form of `number` that holds for all the values. A minus is a hyphen.

    It keeps the digits that are shown unless they would mislead, as 0.00 would for 0.001, 4 for
    3.6, or 100% for 0.998.
    """
    if not (_FRACTION.fullmatch(number.text) or _DECIMAL.fullmatch(number.text)):
        return None
    mean = statistics.mean(values)
    longer = (_decimal(number, mean, digits) for digits in range(17))
    for text in chain(islice(_candidates(number, mean, 0), 1), longer):
        new = _read(text.replace("-", "−"))
        if new and all(new.agrees_with(it, rounded=rounded) for it in values):
            is_near = new.value != 1 and abs(new.value - Fraction(mean)) <= abs(mean) * _NEAR
            if is_near or new.agrees_with(mean, rounded=False):
                return text
    return None


def as_operand(number: str, before: str, after: str) -> str:
    """In a formula: -3 where 3 stood in `2-3` or `3^2`, or 12 where 3 stood in `x^3`."""
    before, after = before.rstrip(), after.lstrip()
    is_operand = before.endswith(("+", "-", "*", "/", "\\times", "\\cdot")) or after.startswith("^")
    if is_operand and (number.startswith(("-", "≈")) or "–" in number):
        number = f"({number})"
    return f"{{{number}}}" if before.endswith(("^", "_")) else number


def _candidates(number: Number, value: float, most_digits: int) -> Iterator[str]:
    """The nearest in form comes first."""
    if form := _FRACTION.fullmatch(number.text):
        top, bottom = Fraction(abs(value)).limit_denominator(1000).as_integer_ratio()
        fraction = f"{form[1]}{{{top}}}{{{bottom}}}" if form[1] else f"{top}/{bottom}"
        yield ("-" if value < 0 else "") + (fraction if bottom > 1 else str(top))
    yield _decimal(number, value, 0)
    for digits in range(1, most_digits + 1):
        if abs((near := float(f"{value:.{digits}g}")) - value) <= 1e-7 * abs(value):
            yield _decimal(number, near, digits)
    if isinstance(value, int):
        yield str(value)


def _decimal(number: Number, value: float, digits: int) -> str:
    """With the decimals that are written, or with so many significant digits if that is more."""
    form = _DECIMAL.fullmatch(number.text)
    if not (form and number.step):
        return f"{Decimal(f'{value:.{digits or _APPROXIMATE_DIGITS}g}'):f}"
    decimals, size, power = len(form["part"] or ""), abs(Decimal(str(value))), ""
    if form["power"]:
        exponent = size.adjusted() if size else 0
        size = size.scaleb(-exponent)
        power = form["power"] + (f"{{{exponent}}}" if "^" in form["power"] else str(exponent))
    else:
        unit = number.step * 10**decimals  # What the scale, such as % or 万, is worth.
        size = size * unit.denominator / unit.numerator
    if digits:
        decimals = max(decimals, digits - 1 - size.adjusted())
    text = f"{size:,.{decimals}f}".replace(",", form["comma"] or "")
    if not form["whole"] and text.startswith("0."):
        text = text[1:]
    plus = "+" if form["sign"] == "+" else ""
    sign = "-" if value < 0 and text.strip("0.") else plus
    return f"{sign}{text}{power}{form['scale']}"


def _says(text: str, value: float, rounded: bool) -> bool:
    """Read back as a claim is, so that no form can misstate the value."""
    number = _read(text)
    return bool(number and number.agrees_with(value, rounded=rounded))


def _read(text: str) -> Number | None:
    try:
        return whole_number(text)
    except UnreadableNumberError:
        return None
