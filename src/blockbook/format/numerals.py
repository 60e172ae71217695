"""Where the numbers in a text begin and end. `numbers.py` says what they are worth.

The text is first respelt, so that each thing that a reader sees has one spelling. The grammar then
takes in all that clings to a number, readable or not, so that no part can pass for the whole.
"""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache

from blockbook.document.signs import matches

# In the respelt text `−` and `＋` are signs, `-` and `+` are not, and `_` groups digits.
# These stand for what has no character of its own.
DOUBTFUL_SIGN, DOUBTFUL_GAP, VARIABLE, FRAC, _MATHS_COMMA = "\ufde0\ufde1\ufde2\ufde3\ufde4"

_IN_TEXT = str.maketrans(
    "０１２３４５６７８９．％﹪／⁄∕÷＋－﹣–‐‑‒～✕⋅·∗＊＾ｋＫＭＢ萬億仟佰餘負\u3000\t",
    "0123456789.%%////+−−----~×××**^kKMB万亿千百余负  ",
)
# Translating all of a Chinese text takes longer than finding these.
_VARIANT = re.compile(f"[{''.join(map(chr, _IN_TEXT))}]")
# In a formula, `2k` may be a scale or a product, and `0.9m` is a product.
_IN_MATHS = str.maketrans("-,~kKMGBTmbwW", f"−{_MATHS_COMMA} {VARIABLE * 6}αααα")
_SPELLINGS = {
    word: spelling
    for spelling, words in {
        "": r"\! \$ \left \right \displaystyle \textstyle \bf \rm",
        " ": r"\, \: \; \thinspace",
        "_": "{,}",
        "%": r"\% percent",
        "‰": r"\permil \textperthousand permille",
        "×": r"\times \cdot \ast",
        "/": r"\div \over",
        "±": r"\pm \mp +/- +- 正负",
        "~": r"\sim",
        "°": r"^\circ ^{\circ}",
        "√": r"\sqrt",
        "π": r"\pi",
        "−": "minus negative",
        " ln ": r"\ln \lg \log \exp \sin \cos \tan \tanh",
        "百": "hundred",
        "千": "thousand",
        "百万": "million",
        "十亿": "billion bn",
        "万亿": "trillion",
        FRAC: r"\frac \tfrac \dfrac \cfrac \nicefrac \sfrac",
        # What a dash after it subtracts from. After any other command a dash is a sign.
        "α": r"""\alpha \beta \gamma \delta \epsilon \varepsilon \eta \theta \lambda \mu \rho \sigma
            \tau \phi \omega \ell \rvert \rangle \rfloor \rceil""",
    }.items()
    for word in words.split()
}
_TOKEN_START = re.compile(r"[-$\\{}^+*'’，正负 \u00a0\u2009\u200a\u202fbhmnptBHMNT]")
_TOKEN = re.compile(
    r"""(?P<dollars>\$+)
    | (?P<group>(?<=\d)(?:\{,\}|(?:\\,|\\thinspace|['’\u00a0\u2009\u200a\u202f])\ ?(?=\d{3}(?!\d))))
    | (?P<space>[\u00a0\u2009\u200a\u202f]|\\\ |\ {0,9}\\\\\s*&)
    | (?P<power>(?<=\d)(?:\*\*|\ \*\*\ )(?=-?\d))
    | (?P<font>\\(?:text(?:rm|bf|it|tt|sf)?|math(?:rm|bf|it|tt|sf)|bm|boldsymbol|boxed)\ *\{
        | \{(?=(?:[-+.]|\\times|\\cdot|\\%)\}))
    | (?P<loose>\{(?=\{?[\d.]+\}|10\^))
    | (?P<short>\\[tdc]?frac\ *(?!\{\d+\}\ *\{)(\d|\{\d+\})\ *(\d|\{\d+\}))
    | \^\\circ | \^\{\\circ\} | \\begin\{\w+\*?\} | \\[A-Za-z]+ | \\. | [{}] | \+/?- | 正负
    | (?<![胜非])(?:负|\b[Mm]inus|\b[Nn]egative)\ *(?=\$*\.?\d|[百千万]分之)
    | [- ]?(?<![A-Za-z])(?:(?:[Hh]undred|[Tt]housand|(?:[MmBb]|[Tt]r)illion)s?|bn
        | per\ ?(?:cent|mille))(?![A-Za-z])""",
    re.X,
)
_WIDE_COMMA = re.compile("，(?<=[０-９]，)(?=[０-９]{3})")
# After these a brace is no command's argument, as in `3\times{10}^4`.
_BEFORE_LOOSE_BRACE = re.compile(r"(?:[$×*]|\\times|\\cdot|\\ast)[ {]*\Z")

VULGAR = "[¼-¾⅐-⅞]"
RAISED = "[⁺⁻⁰¹²³⁴-⁹ⁿ]"
NUMERAL = (
    r"(?:0[xb][0-9a-fA-F]+|(?:\d|(?<![A-Za-z.])\.(?=\d))(?:\d|[._](?=\d))*"
    r"(?:[eE](?:[-−+＋]?\d+|\{[−＋]?\d+\}))?)"
)
# 千克 and 百分点 are units, as MB and km are. 百度 and 成员 are words, and T4 is a name.
_WORD = (
    "[%‰‱亿兆]|万(?!维网)|[多余几十个](?=[多余几十]?[百千万亿](?!分点))|百(?![分度科川])|dozen"
    "|千(?![克米瓦卡赫问]|字节)"
    "|成(?![功为员本绩立正反比对像分果熟长倍])|折(?![叠线]| ?(?:交叉|验证|CV))"
)
_LETTER = rf"[kKMGBTW{VARIABLE}](?![A-Za-z{VARIABLE}]|(?<= .)\d)"
SCALE = rf"(?: *(?:{_WORD}|{_LETTER})|[mbw](?![A-Za-z]))"
_HAN = "[零一二两三四五六七八九十百千万亿]"
_SIGN = f"(?:[−＋{DOUBTFUL_SIGN}] *)?"
# A numeral with all that belongs to it even as an operand: `−1.5 万`, `百分之 5`, `1 万 2 千`.
AMOUNT = (
    rf"{_SIGN}(?:{_HAN}{{1,9}}分之 *{_SIGN})?{NUMERAL}{SCALE}*"
    rf"(?:(?<=[百千万亿])[ 零]*{NUMERAL}{SCALE}*)*(?:(?<=[百千万亿]){_HAN}{{1,9}})?"
)
_POWER = (
    rf"(?: *\^ *(?:[{{(] *{_SIGN}{NUMERAL} *[}})]|{_SIGN}{NUMERAL}|\S)|{RAISED}+"
    rf"| *的 *(?:(?:{_SIGN}{NUMERAL}|\S{{1,3}}?) *次[方幂]|[平立]方)|!(?!=))"
)
_ARGUMENT = rf" *\{{ *{AMOUNT}{_POWER}? *\}}"
_TERM = (
    rf"(?:(?:{_SIGN}√ *)?{AMOUNT}|{_SIGN}(?:(?:{FRAC}{_ARGUMENT}|√){_ARGUMENT}|{VULGAR}))"
    rf"{_POWER}*"
)
TIMES_TEN = rf"(?:[×xX*]|乘以?)(?=[ {{(]*10[ }})]*(?:\^|{RAISED}|的.{{1,9}}次[方幂]))"
# `76%/92%` is a pair.
_SLASH = rf"(?!(?<=[%‰]) */ *{_SIGN}{NUMERAL} *[%‰]) */"
_JOINT = (
    rf"{_SLASH} *| *(?:分之 *|{TIMES_TEN}[ {{(]*)| *(?=[{FRAC}√]|{VULGAR})| +(?=\d+/\d)"
    f"|{DOUBTFUL_GAP}"
)
_TAIL = rf"{SCALE}+| */ *(?:[(=√{VARIABLE}]|[A-Za-zα-ω](?![A-Za-z]))| *(?:[π√]|分之{_HAN}+)|e\^|\.="
# Terms, with a joint before each but the first. Spelling a term twice would double the compiling.
_NUMBER = re.compile(rf"(?:(?(1)(?:{_JOINT})){_TERM}())+(?:{_TAIL})?")
_NUMBER_START = re.compile(rf"[\d.−＋{DOUBTFUL_SIGN}{FRAC}√{VULGAR[1:-1]}{_HAN[1:-1]}]")

_DASH = re.compile(rf"(?:[-—]{{1,3}}|[−+])(?= *(?:\.?\d|[{FRAC}√]|{VULGAR}|{_HAN}{{1,9}}分之))")
_OPERAND_END = re.compile(rf"[\dA-Za-zΑ-ω{VARIABLE})\]}}%‰°'′百千万亿₀-₉]|{RAISED}|{VULGAR}")
_WORD_END = re.compile(r"(?<![\dA-Za-z_])[A-Za-z]{2,} +\Z")
_RUN_OF_DIGITS = re.compile(rf"[\d.](?<![\d.]{{2}})[\d.]*(?:[,{_MATHS_COMMA}]\.?\d(?:\.?\d)*)+")
_SPACED_DIGITS = re.compile(r"[1-9](?<![\d.A-Za-z_^-].)\d{0,2}(?:[ ，]\d{3}(?!\d))+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


class Numerals:
    """A text's numbers. `spans` are in `plain`, the respelt text."""

    def __init__(self, text: str) -> None:
        plain, self._starts, self._ends = _respell(text)
        plain = _DASH.sub(lambda dash: self._sign_or_dash(dash, text), plain)
        plain = _RUN_OF_DIGITS.sub(_group_or_list, plain)
        self.plain = _SPACED_DIGITS.sub(lambda it: re.sub(r"\D", DOUBTFUL_GAP, it[0]), plain)
        self.spans = [match.span() for match in matches(_NUMBER, _NUMBER_START, self.plain)]
        # The same numbers in the text itself.
        self.places = [self.place(*span) for span in self.spans]

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `plain` is in the text."""
        return self._starts[start], self._ends[end - 1]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the text is in `plain`."""
        return bisect_right(self._ends, start), bisect_left(self._starts, end)

    def overlapping(self, start: int, end: int) -> range:
        """The indices of the numbers that a span of the text touches."""
        first = bisect_right(self.places, start, key=lambda place: place[1])
        return range(first, bisect_left(self.places, end, key=lambda place: place[0]))

    def _sign_or_dash(self, dash: re.Match[str], text: str) -> str:
        before = dash.string[max(0, dash.start() - 20) : dash.start()]
        is_spaced = dash.string[dash.end()] == " "
        last = (before.rstrip(" ") if is_spaced else before)[-1:]
        at = self._starts[dash.start()]
        if dash[0] == "−" and text[at] == "-" and text[at + 1] != "$":  # Within a formula.
            gap = len(before) - len(before.rstrip(" "))
            if last and "$" in text[self._ends[max(0, dash.start() - gap - 1)] : at]:
                return "−"  # It opens the formula.
        elif is_spaced and dash[0] not in ("+", "——") and _WORD_END.search(before):
            return DOUBTFUL_SIGN.rjust(len(dash[0]))  # `is − 3` or `len − 3`.
        if _OPERAND_END.match(last) or dash[0] == "——":
            return dash[0].replace("−", "-")
        if dash[0] == "+":
            return "＋"
        is_sign = dash[0] == "−" or (dash[0] == "-" and (not is_spaced or last in [*"=≈<>([,"]))
        return ("−" if is_sign else DOUBTFUL_SIGN).rjust(len(dash[0]))


# The claims on one block come one after another, and share one reading of it.
numerals_in = lru_cache(maxsize=256)(Numerals)


def _respell(text: str) -> tuple[str, list[int], list[int]]:
    """The text without LaTeX and variants, and where each of its characters starts and ends."""
    text = _VARIANT.sub(lambda it: it[0].translate(_IN_TEXT), _WIDE_COMMA.sub(",", text))
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    fonts: list[bool] = []  # For each open brace, whether it only sets a font.
    in_maths, done = False, 0
    for token in [*matches(_TOKEN, _TOKEN_START, text), None]:
        start, end = token.span() if token else (len(text), len(text))
        between = text[done:start]
        parts.append(between.translate(_IN_MATHS) if in_maths and not any(fonts) else between)
        starts += range(done, start)
        ends += range(done + 1, start + 1)
        if token:
            spelling = _spelling(token, fonts)
            if token["dollars"]:
                in_maths = not in_maths and text.find("$", end) > 0
            elif token[0] == "}" and not spelling and ends:
                ends[-1] = end  # `5\text{k}` ends after its brace.
            parts.append(spelling)
            starts += [start] * len(spelling)
            ends += [end] * len(spelling)
        done = end
    return "".join(parts), starts, ends


def _spelling(token: re.Match[str], fonts: list[bool]) -> str:
    before = token.string[max(0, token.start() - 12) : token.start()]
    if token["font"] or token[0] == "{":
        fonts.append(bool(token["font"] or (token["loose"] and _BEFORE_LOOSE_BRACE.search(before))))
        return "" if fonts[-1] else "{"
    if token[0].startswith("负"):
        return _negative_or_loss(before, token.string[token.end() : token.end() + 20])
    if token[0] == "}":
        return "" if fonts and fonts.pop() else "}"
    if token["short"]:
        return FRAC + "".join(f"{{{it.strip('{}')}}}" for it in token.groups()[-2:])
    if token.lastgroup == "space" and token[0].endswith("&"):
        return ""  # An aligned formula goes on in its next row.
    if token.lastgroup:
        return {"dollars": "", "group": "_", "space": " ", "power": "^"}[token.lastgroup]
    word = token[0].replace(" ", "").lstrip("-").lower()
    word = word if word in _SPELLINGS else word.removesuffix("s")
    return _SPELLINGS.get(word, word[1] if word in (r"\{", r"\}") else "=")


def _negative_or_loss(before: str, after: str) -> str:
    """负 also counts lost games and negative samples: `5 胜 3 负 2 平`, `正 1 个，负 3 个`."""
    if re.search(r"[胜平] *\d+ *\Z", before):
        return "负"
    is_count = re.match(r"\d+ *(?:个(?!百分点|单位)|[例条张场次局对](?![方幂]))", after)
    is_doubtful = re.search(r"\d *\Z", before) or (
        is_count and not re.search(r"[是为于到] *\Z", before)
    )
    return DOUBTFUL_SIGN if is_doubtful else "−"


def _group_or_list(run: re.Match[str]) -> str:
    digits = run[0].replace(_MATHS_COMMA, ",")
    before = run.string[max(0, run.start() - 80) : run.start()].rstrip("−＋ ")
    if _GROUPED.fullmatch(digits):
        after = run.string[run.end() : run.end() + 9].lstrip(" ")
        is_item = before.endswith((*"([{,", _MATHS_COMMA))
        is_item &= after.startswith((*")]},", _MATHS_COMMA)) and _is_bracketed(before)
        return digits.replace(",", DOUBTFUL_GAP if is_item else "_")
    is_list = _is_bracketed(before) or _MATHS_COMMA in run[0]
    is_list |= digits.count(",") > 1 and not re.search(r",\d{3}", digits)
    # Otherwise it may be a decimal comma or a slip in grouping, as `,000` always is.
    is_list &= not re.search(r",0\d", digits)
    return digits if is_list else digits.replace(",", DOUBTFUL_GAP)


def _is_bracketed(before: str) -> bool:
    return max(map(before.rfind, "([{")) > max(map(before.rfind, ")]}"))
