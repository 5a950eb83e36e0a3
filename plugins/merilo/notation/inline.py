"""Splits inline text into references, formulas and what must be left alone.

The renderer and the check of translations both read these tokens, so they cannot disagree.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from merilo.notation.latex import LONGEST
from merilo.notation.references import reference_end
from merilo.notation.text import Form


class TokenKind(Enum):
    TEXT = auto()
    #: `\@(` or `\$`: the characters after the backslash.
    ESCAPED = auto()
    REFERENCE = auto()
    FORMULA = auto()
    CODE = auto()
    TAG = auto()
    COMMENT = auto()
    #: `](target "title")`
    TARGET = auto()
    ADDRESS = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int


#: The start of a formula that needs no dollars around it.
ENVIRONMENT = (
    r"\\begin\{(?:equation|align(?:ed|at)?|gather(?:ed)?|multline|eqnarray|split|cases|array"
    r"|[pbBvV]?matrix)\*?\}"
)

_TAG = r"""</?[A-Za-z][\w:-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*+)?/?>"""
_OPAQUE = r"<(?P<opaque>code|pre|script|style|math|svg|textarea)(?:\s[^<>]*)?>"
_REFERENCES = r"(?P<ESCAPED>\\@\()|(?P<REFERENCE>@\()"
_MARKUP = (
    rf"(?P<CODE>(?i:{_OPAQUE}))|(?P<COMMENT><!--)|(?P<TAG>{_TAG})"
    rf"|(?P<dollar>\\\$)|(?P<FORMULA>\\[(\[]|\$\$?|{ENVIRONMENT})"
)
_MARKDOWN = (
    r"(?P<skip>\\[\\`\]<])|(?P<backticks>`+)"
    r"""|(?P<TARGET>\]\(\s*+(?:<[^<>]*>|(?:[^\s()]|\([^\s()]*\))*+)"""
    r"""(?:\s+(?:"[^"]*"|'[^']*'))?\s*\))"""
    r"|(?P<ADDRESS><(?:https?|ftp|mailto):[^<>\s]*>|<[^<>\s@]+@[^<>\s]+>"
    r"|\b(?:https?://|www\.)[^\s<>\[\]]*[\w/=])"
)
_STARTS = {
    Form.MARKDOWN: re.compile(rf"(?=[\\@<$`\]hw])(?:{_REFERENCES}|{_MARKDOWN}|{_MARKUP})"),
    Form.HTML: re.compile(f"{_REFERENCES}|{_MARKUP}"),
    Form.PLAIN: re.compile(_REFERENCES),
}
_FORMULAS = {
    "$": re.compile(r"\$((?:\\text\{[^{}]*\}|[^$`\\]|\\.)++)\$(?![0-9]|@\()", re.DOTALL),
    "$$": re.compile(r"\$\$((?:[^$`\\]|\\.)++)\$\$", re.DOTALL),
    "\\(": re.compile(r"\\\(((?:[^\\]|\\[^()])++)\\\)"),
    "\\[": re.compile(r"\\\[((?:[^\\`]|\\[^\[\]])++)\\\]"),
}
_CALCULATION = re.compile(r'@\((?:[^()"?]|\((?:[^()]|\([^()]*\))*+\))*+\)')
_COMMAND = re.compile(r"\\[A-Za-z]{2}")
# What lies between the dollars of `($) or ($)`, `$5 or ($ten)` and `$5 in US$`.
_PROSE = re.compile(
    r"""^[)"'”’*,;:?].|.(?<![\\^_])(?:[("“–—]|\*\*)$"""
    r"|^(?=[0-9@][^\\^_=+{<>?]*$).*\s\(?[a-z]{2,}\b",
    re.DOTALL,
)
# The second dollar of `$HOME/$USER`.
_PATH = re.compile(r"[/:;,-]\$\w")
_VARIABLE = re.compile(r"[A-Za-z_{(]")
# What lies before a dollar that starts a variable: `$a=$b`, `$x or y=2$z`, `$HOME$PATH`. A
# formula may have letters after it too, as in `$n$th` and `$H^+$ion`.
_SHELL = re.compile(
    r"(?<![\^_])[=+*/:;,.@|&<>\[_%#~-]\Z|\s[a-z]{2,}\s"
    r"|\A(?:[A-Za-z]\w*_\w{2,}|[A-Z]{4,}|[a-z]{3,}|\{\w+\}|\([a-z]{2,}[^()]*\))\Z"
)
_WORDS_IN_FORMULA = re.compile(r"\\[a-z]+\{[^{}]*\}")
# Greek and everything before it can be a formula's letters.
_OTHER_SCRIPT = re.compile(r"(?![\0-\u03ff\u2100-\u214f\U0001d400-\U0001d7ff])[^\W\d]")


def tokens(text: str, form: Form = Form.MARKDOWN, dollars: bool = True) -> tuple[Token, ...]:
    """`dollars` is whether they may mark a formula."""
    # The cache would tell a default from the same value given.
    return _tokens(text, form, dollars)


@lru_cache(maxsize=2048)
def _tokens(text: str, form: Form, dollars: bool) -> tuple[Token, ...]:
    found, position = [], 0
    for token in () if form is Form.LABEL else _special(text, _STARTS[form], dollars):
        if token.start > position:
            found.append(Token(TokenKind.TEXT, text[position : token.start], position))
        found.append(token)
        position = token.start + len(token.text)
    if position < len(text):
        found.append(Token(TokenKind.TEXT, text[position:], position))
    return tuple(found)


def formula_body(typed: str) -> str:
    """A formula without its delimiters."""
    if typed.startswith("\\begin"):
        return typed
    width = 2 if typed.startswith(("$$", "\\")) else 1
    return typed[width:-width]


def is_displayed(typed: str) -> bool:
    return typed.startswith(("$$", "\\[", "\\begin"))


def _special(text: str, starts: re.Pattern[str], dollars: bool) -> Iterator[Token]:
    position = 0
    # Looking for the same missing end again and again would take quadratic time.
    never_closed: set[str] = set()
    while match := starts.search(text, position):
        closing = _closing(match)
        if match[0].startswith("$") and not dollars:
            kind, end = None, None
        elif closing is None:
            kind, end = _extent(text, match)
        else:
            found = closing not in never_closed and re.compile(closing).search(text, match.end())
            if not found:
                never_closed.add(closing)
            kind = TokenKind.COMMENT if match["COMMENT"] else TokenKind.CODE
            end = found.end() if found else match.end() if match["CODE"] else None
        if kind and end:
            yield Token(kind, text[match.start() : end], match.start())
        position = end or match.end()


def _closing(match: re.Match[str]) -> str | None:
    """The pattern that ends code or a comment."""
    if match.lastgroup == "backticks":
        return f"(?<!`){match[0]}(?!`)"
    if match.lastgroup == "CODE":
        return rf"(?i)</{match['opaque']}\s*>"
    return "-->" if match.lastgroup == "COMMENT" else None


def _extent(text: str, match: re.Match[str]) -> tuple[TokenKind | None, int | None]:
    """The kind and the end of what starts here. Without an end, it is ordinary text."""
    group, start = match.lastgroup, match.start()
    if group == "REFERENCE":
        return TokenKind.REFERENCE, reference_end(text, start) or min(start + 30, len(text))
    if group == "FORMULA":
        return TokenKind.FORMULA, _formula_end(text, start, match[0])
    if group == "dollar":
        return TokenKind.ESCAPED, match.end()
    return (None, None) if group == "skip" else (TokenKind[str(group)], match.end())


def _formula_end(text: str, start: int, opening: str) -> int | None:
    if opening.startswith("\\begin"):
        closing = opening.replace("begin", "end", 1)
        end = text.find(closing, start, start + LONGEST)
        return end + len(closing) if end >= 0 else None
    match = _FORMULAS[opening].match(text, start)
    return match.end() if match and _is_formula(match, opening) else None


def _is_formula(match: re.Match[str], opening: str) -> bool:
    """Prices, shell variables and escaped brackets have the same marks."""
    # The spaces and names of a calculation are no sign of prose.
    text, body = match.string, _CALCULATION.sub("@()", match[1])
    is_tight = body == body.strip()
    if opening == "$$":
        # "$$ or $$$" rates a restaurant.
        return is_tight or bool(re.search(r"[\\=^_@+<>]", body))
    if opening == "\\[":
        return bool(_COMMAND.search(body) or (not is_tight and re.search("[=^_]", body)))
    if opening == "\\(":
        return True
    before = text[match.start() - 1 : match.start()]
    has_words = bool(_OTHER_SCRIPT.search(_WORDS_IN_FORMULA.sub("", body)))
    # US$5 is a price, but F$_1$ is a formula, and Japanese leaves no space before one.
    if (
        before.isalnum()
        and body[0] not in "_^\\"
        and (has_words or not _OTHER_SCRIPT.match(before))
    ):
        return False
    starts_variable = _VARIABLE.match(text, match.end()) and not _COMMAND.search(body)
    if starts_variable and (has_words or _SHELL.search(body)):
        return False
    if not is_tight:
        return bool(_COMMAND.search(body)) and not re.match(r"[0-9@]|.*\\[(\[]", body, re.DOTALL)
    return not (_PROSE.search(body) or _PATH.match(text, match.end() - 2))
