"""markdown-it tries every rule at every line and sign. Here only those that may start there are."""

from collections.abc import Callable, Mapping
from typing import Any

from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

Rule = Callable[..., bool]


class _Dispatcher(Ruler[Any]):
    """Stands in for a finished ruler. A rule without an entry in `signs` may start anywhere."""

    def __init__(self, ruler: Ruler[Any], signs: Mapping[str, str]) -> None:
        self._names, self._chains = ruler.get_active_rules(), dict[str, list[Rule]]()
        pairs = zip(ruler.getRules(""), self._names, strict=True)
        self._ruler, self._signs = ruler, {rule: signs.get(name, "") for rule, name in pairs}

    def get_active_rules(self) -> list[str]:
        return self._names

    def getRules(self, chainName: str = "") -> list[Rule]:
        if chainName not in self._chains:
            rules, signs = self._ruler.getRules(chainName), self._signs
            by_sign = {
                sign: [it for it in rules if not signs[it] or sign in signs[it]]
                for sign in "".join(signs.values())
            }
            self._chains[chainName] = [self._choice(by_sign, [it for it in rules if not signs[it]])]
        return self._chains[chainName]

    def _choice(self, by_sign: dict[str, list[Rule]], others: list[Rule]) -> Rule:
        raise NotImplementedError


class BlockRules(_Dispatcher):
    def _choice(self, by_sign: dict[str, list[Rule]], others: list[Rule]) -> Rule:
        def chosen(state: StateBlock, start: int, end: int, silent: bool) -> bool:
            at = state.bMarks[start] + state.tShift[start]
            for rule in by_sign.get(state.src[at : at + 1], others):
                if rule(state, start, end, silent):
                    return True
            return False

        return chosen


class InlineRules(_Dispatcher):
    def _choice(self, by_sign: dict[str, list[Rule]], others: list[Rule]) -> Rule:
        def chosen(state: StateInline, silent: bool) -> bool:
            for rule in by_sign.get(state.src[state.pos], others):  # noqa: SIM110
                if rule(state, silent):
                    return True
            return False

        return chosen
