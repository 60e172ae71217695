"""Numbers are read whole, as a reader reads them."""

import random
import re
from fractions import Fraction

import pytest

from blockbook.format.numbers import UnreadableNumberError, read_number
from blockbook.format.quotes import find_quote


def read(text, quote):
    [match] = find_quote(quote, text)
    return [read_number(text, *slot, (match.start, match.end), match.slots) for slot in match.slots]


def read_at_digits(text):
    """The readings of a `{}` put on each run of digits, with nothing else quoted."""
    return [read_number(text, *it.span(), it.span()) for it in re.finditer(r"\d+", text)]


def table(rows):
    return [tuple(row.strip().split("  ⇒ ")) for row in rows.strip().splitlines()]


WHOLE = r"""
    1,200  ⇒ 1200
    1,200,000.5  ⇒ 1200000.5
    $1{,}200$  ⇒ 1200
    $1\,200$  ⇒ 1200
    $1,200$  ⇒ 1200
    1_000  ⇒ 1000
    1'200  ⇒ 1200
    １，２００  ⇒ 1200
    $3.141\,592$  ⇒ 3.141592
    .5  ⇒ 0.5
    －3  ⇒ -3
    –3  ⇒ -3
    −$3$  ⇒ -3
    $- 3$  ⇒ -3
    ${-}3$  ⇒ -3
    $-\mathbf{3}$  ⇒ -3
    负 3  ⇒ -3
    +3  ⇒ 3
    0.5％  ⇒ 0.005
    ０．５％  ⇒ 0.005
    $0.5\%$  ⇒ 0.005
    $0.5\,\%$  ⇒ 0.005
    $0.5~\text{\%}$  ⇒ 0.005
    $0.5$%  ⇒ 0.005
    0.5 %  ⇒ 0.005
    5 per cent  ⇒ 0.05
    5‰  ⇒ 0.005
    百分之 5  ⇒ 0.05
    负百分之5  ⇒ -0.05
    万分之 3  ⇒ 0.0003
    1/2  ⇒ 1/2
    -1 / 2  ⇒ -1/2
    1/10^4  ⇒ 0.0001
    $\frac{1}{2}$  ⇒ 1/2
    $-\dfrac{3}{2^{4}}$  ⇒ -3/16
    $\tfrac12$  ⇒ 1/2
    $\frac1{16}$  ⇒ 1/16
    ½  ⇒ 1/2
    1¾  ⇒ 7/4
    3 分之 2  ⇒ 2/3
    5 万分之 1  ⇒ 1/50000
    $3\times10^{-4}$  ⇒ 0.0003
    $3{\times}10^{-4}$  ⇒ 0.0003
    $-3 \cdot 10^4$  ⇒ -30000
    3×10⁻⁴  ⇒ 0.0003
    3 x 10^-4  ⇒ 0.0003
    $3\times{10}^{-4}$  ⇒ 0.0003
    $3\times{10^{-4}}$  ⇒ 0.0003
    $3\times {{10}^{-4}}$  ⇒ 0.0003
    $3 \ast 10^{-4}$  ⇒ 0.0003
    3 X 10^-4  ⇒ 0.0003
    3 乘以 10 的负 4 次方  ⇒ 0.0003
    2 的 10 次方  ⇒ 1024
    Negative 3  ⇒ -3
    5 millions  ⇒ 5e6
    3*10**-4  ⇒ 0.0003
    $10^{-4}$  ⇒ 0.0001
    1e-4  ⇒ 0.0001
    1E+100  ⇒ 1e100
    $1\mathrm{e}{-4}$  ⇒ 0.0001
    $2^{16}$  ⇒ 65536
    $-2^2$  ⇒ -4
    $4^{0.5}$  ⇒ 2
    14²  ⇒ 196
    5 万  ⇒ 50000
    $5$ 万  ⇒ 50000
    $5\text{万}$  ⇒ 50000
    1.5萬億  ⇒ 1.5e12
    3 百万  ⇒ 3e6
    1 万 2 千  ⇒ 12000
    3 亿 5000 万  ⇒ 3.5e8
    1万2000  ⇒ 12000
    1万零5  ⇒ 10005
    5k  ⇒ 5000
    $5$K  ⇒ 5000
    $86\mathrm{M}$  ⇒ 86e6
    175B  ⇒ 175e9
    1.4T  ⇒ 1.4e12
    1.5 billion  ⇒ 1.5e9
    1.5 Million  ⇒ 1.5e6
    175-billion  ⇒ 175e9
"""


@pytest.mark.parametrize(("written", "value"), table(WHOLE))
def test_any_part_of_a_number_stands_for_all_of_it(written, value):
    text = f"结果是 {written} 个。"
    opening, closing = re.match(r"\$?", written)[0], re.search(r"\$?$", written)[0]
    quotes = [f"是 {opening}{{}}", f"{{}}{closing} 个", f"是 {opening}{{}}{closing} 个"]
    numbers = read_at_digits(text)
    if not written.startswith("${"):  # That brace is no part of the number.
        numbers += [number for quote in quotes for number in read(text, quote)]
    assert {number.value for number in numbers} == {Fraction(value)}


APART = r"""
    [1,2,3]  ⇒ 1 2 3
    (0,100)  ⇒ 0 100
    (0.5,100)  ⇒ 0.5 100
    [64,128,1024]  ⇒ 64 128 1024
    $i=1,2$  ⇒ 1 2
    $(1,-2)$  ⇒ 1 -2
    第 1,2,3 步  ⇒ 1 2 3
    1，20  ⇒ 1 20
    The slope is $- 3$  ⇒ -3
    The slope is $\displaystyle - \frac{1}{2}$  ⇒ -1/2
    $xy - 3$  ⇒ 3
    $x$ - 3  ⇒ 3
    n − 3  ⇒ 3
    76.5%/92.3%  ⇒ 0.765 0.923
    8 T4 GPUs  ⇒ 8 4
    5 胜 3 负 2 平  ⇒ 5 3 2
    负 3 个百分点  ⇒ -3
    2020 百度发布  ⇒ 2020
    5 折交叉验证  ⇒ 5
    与 3 成正比  ⇒ 3
    轮数是 10，90% 的样本  ⇒ 10 0.9
    5!=3  ⇒ 5 3
    1, 200  ⇒ 1 200
    (1,200 张)  ⇒ 1200
    3–5  ⇒ 3 5
    3-5  ⇒ 3 5
    3--5  ⇒ 3 5
    10%-20%  ⇒ 0.1 0.2
    1万~2万  ⇒ 10000 20000
    500–2k  ⇒ 500 2000
    0–100%  ⇒ 0 1
    $1-0.9$  ⇒ 1 0.9
    1 − 0.9  ⇒ 1 0.9
    $0.9m+0.1g$  ⇒ 0.9 0.1
    $\alpha-1$  ⇒ 1
    $x\approx-.5$  ⇒ -0.5
    x = - 3  ⇒ -3
    $x\\&-2y$  ⇒ 2
    $\begin{pmatrix}-1&-2\\-3&4\end{pmatrix}$  ⇒ -1 -2 -3 4
    GPT-3  ⇒ 3
    ViT-B/16  ⇒ 16
    ResNet-50  ⇒ 50
    Fig.3  ⇒ 3
    结果——3 个  ⇒ 3
    $5\pm3$  ⇒ 5 3
    +/-3  ⇒ 3
    正负 3  ⇒ 3
    16×16  ⇒ 16 16
    $90^\circ$  ⇒ 90
    655 MB  ⇒ 655
    5km  ⇒ 5
    5 千克  ⇒ 5
    5 个百分点  ⇒ 5
    5 百分点  ⇒ 5
    5 十分接近  ⇒ 5
"""


@pytest.mark.parametrize(("text", "values"), [*table(APART), ("5\n万\n1\n200", "5 1 200")])
def test_neighbours_are_not_taken_in(text, values):
    numbers = [read_number(text, *it.slots[0], it.slots[0]) for it in find_quote("{}", text)]
    assert [number.value for number in numbers] == [*map(Fraction, values.split())]


UNREADABLE = r"""
    (1,200)  ⇒ one number or several
    $[100,200]$  ⇒ one number or several
    1 200  ⇒ one number or several
    1，200  ⇒ one number or several
    3,14  ⇒ one number or several
    1,20,000  ⇒ one number or several
    —3  ⇒ may be negative
    是 - 3  ⇒ may be negative
    is − 3  ⇒ may be negative
    正样本若干，负 3 个  ⇒ may be negative
    $n/2$  ⇒ only a part
    $\pi/2$  ⇒ only a part
    $(a+b)/2$  ⇒ only a part
    $\frac{x}{2}$  ⇒ only a part
    $\frac{1}{n}$  ⇒ only a part
    $\ln 2$  ⇒ only a part
    $e^{2}$  ⇒ only a part
    3 个亿  ⇒ a scale or a word
    3 成  ⇒ a scale or a word
    8 折  ⇒ a scale or a word
    2020 百强  ⇒ a scale or a word
    5W  ⇒ a scale, a unit or a variable
    between 3 and 5 million  ⇒ share the scale
    70、80、90%  ⇒ share the scale
    90, 80, 70%  ⇒ share the scale
    from 5 to 3 million  ⇒ share the scale
    $5!$  ⇒ no form
    2 的 n 次方  ⇒ no form
    3×(10^4)  ⇒ no form
    $2K$  ⇒ a scale, a unit or a variable
    7 B  ⇒ a scale, a unit or a variable
    7b  ⇒ a scale, a unit or a variable
    5 兆  ⇒ a scale, a unit or a variable
    3–5 万  ⇒ share the scale
    10 到 20%  ⇒ share the scale
    76.5±0.3%  ⇒ share the scale
    $(1.2\pm0.1)\times10^{-3}$  ⇒ share the scale
    1.2.3  ⇒ no form
    1_00  ⇒ no form
    2024/1/2  ⇒ no form
    1/0  ⇒ no form
    1/2%  ⇒ no form
    1 1/2  ⇒ no form
    $2\frac13$  ⇒ no form
    $1/n$  ⇒ no form
    $1/\sqrt{d}$  ⇒ no form
    $2^n$  ⇒ no form
    $3\times10^{n}$  ⇒ no form
    $\sqrt{2}$  ⇒ no form
    $2\pi$  ⇒ no form
    $0.\overline{3}$  ⇒ no form
    1 万 2  ⇒ no form
    1万五  ⇒ no form
    50 多万  ⇒ no form
    三分之 1  ⇒ no form
    0x10  ⇒ no form
    1e999999999  ⇒ no form
    9^999999999  ⇒ no form
"""


@pytest.mark.parametrize(("text", "reason"), table(UNREADABLE))
def test_a_doubtful_form_is_an_error(text, reason):
    slot = re.search(r"\d+", text).span()
    with pytest.raises(UnreadableNumberError, match=reason):
        read_number(text, *slot, slot)


@pytest.mark.parametrize(
    ("text", "quote", "values"),
    [
        ("是 1/2", "{}/{}", "1 2"),
        ("是 -1/2", "{}/2", "-1"),
        ("是 1/2", "1/{}", "2"),
        ("是 11/2", "1/{}", "11/2"),
        ("是 1/25", "{}/2", "1/25"),
        ("是 80/10/10", "{}/{}/{}", "80 10 10"),
        (r"$\frac{1}{2}$", r"\frac{{}}{{}}", "1 2"),
        (r"$\frac{1}{2}$", r"\frac{{}}", "1/2"),
        ("$2^{10}$", "2^{{}}", "10"),
        ("$2^n$", "{}^n", "2"),
        (r"$\sqrt{64}$", r"\sqrt{{}}", "64"),
        (r"$3\times10^{-4}$", r"{}\times10^{{}}", "3 -4"),
        (r"$3\times10^{-4}$", "10^{{}}", "0.0003"),
        ("是 (1,200)", "({},{})", "1 200"),
        ("是（64,128）", "（{},{}）", "64 128"),
        ("是 64,128,256", "{},{},{}", "64 128 256"),
        ("是 1，200", "{}，{}", "1 200"),
        ("是 76.5/92.3", "是 {}/", "76.5"),
        ("是 76.5/92.3。", "/{}。", "92.3"),
        ("$n/2$", "n/{}", "2"),
        (r"$\ln 2$", r"\ln {}", "2"),
        ("$5!$", "{}!", "5"),
        ("是 1,200", "1,{}", "1200"),
        ("是 5 万", "是 {} 万", "50000"),
        ("是 5%", "是 {}%", "0.05"),
        ("是 百分之 5", "百分之 {}", "0.05"),
        ("是 -3", "是 -{}", "-3"),
    ],
)
def test_only_a_quote_that_spells_out_the_expression_claims_an_operand(text, quote, values):
    assert [number.value for number in read(text, quote)] == [*map(Fraction, values.split())]


@pytest.mark.parametrize(
    ("quote", "text", "found"),
    [
        ("是 {}", "是\n 1，是 2，是 x", ["是\n 1", "是 2"]),
        ("{} 个", "1,200 个和 3\n个", ["1,200 个", "3\n个"]),
        (" {} ", "a  1 b", ["  1 "]),
        ("是 {}.", "是 3.5，是 3.", ["是 3."]),
        ("{}5", "15", []),
        ("1{}", "15", []),
        ("是 {} 个", "是 3-5 个", []),
        ("aa", "aaa", ["aa"]),
    ],
)
def test_where_a_quote_is_found(quote, text, found):
    assert [text[it.start : it.end] for it in find_quote(quote, text)] == found


@pytest.mark.parametrize(
    ("written", "computed", "exactly", "rounded"),
    [
        ("175000100", 175000000.0, False, False),
        ("175000000", 175000100.0, False, False),
        ("9007199254740993", 2**53, False, False),
        ("1e400", 10**400, True, True),
        ("0.1", 0.10000000149011612, True, True),
        ("0.10000000000000000000", 0.1, True, True),
        ("0.1000001", 0.1, False, False),
        ("1e-7", 1.01e-7, False, True),
        ("0", 1e-9, True, True),
        ("0.15", 0.145, False, True),
        ("1.2 万", 12499, False, True),
        ("1.2 万", 12501, False, False),
        ("1 万 2 千", 12499, False, True),
        ("1 万 2 千", 12501, False, False),
        ("3.0×10^4", 30499, False, True),
        ("3.0×10^4", 30501, False, False),
        ("1/3", 0.3333333432674408, True, True),
        ("1/3", 0.3, False, False),
        ("2^24", 16777217.0, False, False),
        ("1", float("nan"), False, False),
        ("1", float("inf"), False, False),
    ],
)
def test_comparison(written, computed, exactly, rounded):
    [number] = read(written, "{}")
    assert number.agrees_with(computed, rounded=False) == exactly
    assert number.agrees_with(computed, rounded=True) == rounded


def spell(rng):
    """A number in a random form, and its value, which comes from the parts and not the text."""
    whole, other, power = rng.randint(1001, 99_999_999), rng.randint(2, 97), rng.randint(2, 9)
    comma = rng.choice([",", "_", "\u2009", "\u202f"])
    word, size = rng.choice([(" 万", 4), ("億", 8), ("k", 3), ("M", 6), (" billion", 9), ("%", -2)])
    raised = "⁰¹²³⁴⁵⁶⁷⁸⁹"[power]
    text, value = rng.choice(
        [
            (f"{whole:,}".replace(",", comma), whole),
            (f"${whole:,}$".replace(",", rng.choice(["{,}", r"\,"])), whole),
            (f"{whole:,}{word}", whole * Fraction(10) ** size),
            (f"${other}.{power}${word}", (other + Fraction(power, 10)) * Fraction(10) ** size),
            (rf"${other}\%$", Fraction(other, 100)),
            (f"千分之 {other}", Fraction(other, 1000)),
            (f"{other}/{whole}", Fraction(other, whole)),
            (rf"$\frac{{{other}}}{{{whole}}}$", Fraction(other, whole)),
            (f"{whole} 分之 {other}", Fraction(other, whole)),
            (rf"${other}\times 10^{{-{power}}}$", Fraction(other, 10**power)),
            (f"{other}×10{raised}", other * 10**power),
            (f"{other}e-{power}", Fraction(other, 10**power)),
            (f"{other + 1}^{{{power}}}", (other + 1) ** power),
            (f"{other} 万 {power} 千", other * 10_000 + power * 1000),
        ]
    )
    if "$" not in text and "," not in text and rng.random() < 0.3:
        text = text.translate(str.maketrans("0123456789.%", "０１２３４５６７８９．％"))
    sign = rng.choice(["", "", "", *"−-–－"])
    return sign + text, -value if sign else value


@pytest.mark.parametrize(
    ("text", "quote"), [("1,000", "{},{}"), ("1 万 2 千", "{} 万 {} 千"), ("1,200 万", "{},{} 万")]
)
def test_one_number_does_not_fill_two_slots(text, quote):
    with pytest.raises(UnreadableNumberError, match="is one number"):
        read(text, quote)


def test_the_whole_value_passes_and_no_partial_reading_does():
    rng = random.Random(0)
    for _ in range(1000):
        written, value = spell(rng)
        left, right = rng.choice([("结果是", "。"), ("about ", " in all"), ("（", "），")])
        text = left + written + right
        parts = [Fraction(int(digits)) for digits in re.findall(r"\d+", written)]
        wrong = {-value, value * 100, *parts, *(-part for part in parts)} - {value}
        opening, closing = "$" * written.startswith("$"), "$" * written.endswith("$")
        edges = read(text, f"{left}{opening}{{}}") + read(text, f"{{}}{closing}{right}")
        for number in edges + read_at_digits(text):
            assert number.agrees_with(float(value), rounded=False), text
            assert not any(number.agrees_with(float(it), rounded=True) for it in wrong), text


def test_plain_digits_have_their_value_and_are_rounded_at_their_last_place():
    rng = random.Random(0)
    for _ in range(300):
        whole, places = rng.randrange(10 ** rng.randint(1, 24)), rng.choice([0, 1, 2, 3, 20, 21])
        decimals = "".join(rng.choices("00123456789", k=places))
        written = f"{whole}.{decimals}".rstrip(".")
        [number] = read(f"是 {written}。", "是 {}")
        assert (number.value, number.step) == (Fraction(written), Fraction(1, 10**places)), written


def test_any_text_gives_a_number_or_a_clear_error():
    rng = random.Random(0)
    words = r"1 200 0 . , _ - − + / ^ { } ( ) $ % 万 千 分之 e k ½ ² × 10 \frac \text{ \, \\ & 负 ٣"
    outcomes = set()
    for _ in range(3000):
        text = "".join(rng.choices([*words.split(), " ", "\n"], k=rng.randint(1, 10)))
        for match in find_quote("{}", text):
            try:
                number = read_number(text, *match.slots[0], match.slots[0])
                assert number.start <= match.start < match.end <= number.end, text
                outcomes.add("read")
            except UnreadableNumberError:
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}
