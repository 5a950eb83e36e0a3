"""A pseudo-translator. Every word becomes Greek, so a Latin one left on a page was missed.

It has a reader of its own, so that it does not share a mistake with the code under test.
"""

import re
from zlib import crc32

from bs4 import Comment, Doctype

WORDED = ("alt", "title", "aria-label", "placeholder", "data-toc-label")

_WORDED_VALUE = re.compile(rf"""((?<![\w-])(?:{"|".join(WORDED)})\s*=\s*)("[^"]*"|'[^']*')""")
_PARTS = re.compile(
    r"""(?xs)
      (?P<kept> \\. (?<![(a-zA-Z]) | (?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`) | <!--.*?-->
        | <(?P<opaque>code|pre|script|style|math|svg)\b.*?</(?P=opaque)>
        | <(?:https?|ftp|mailto):[^<>\s]*> | \b(?:https?://|ftp://|www\.)[^\s<>\[\]]*[\w/=]
        | [\w.+-]+@[\w-]+(?:\.[\w-]+)+ | &\#?\w+; | \[\^[^\]]*\] | \]\[(?!\^)[^\[\]]+\]
        | \[`[^\[\]]+`\]\[\] | \]\ \[(?!\^)[^\[\]]+\](?![(\[{])
        | \+\+[\w+-]+\+\+ | (?<!\w):[a-z][a-z0-9_+-]+: | \{\w+\} | \[\[[\w -]+\]\](?!\()
        | \((?:c|r|tm)\) | (?<=\d)(?:st|nd|rd|th)\b | \b[A-Z][A-Z0-9]+\b )
    | (?P<reference> @\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\) )
    | (?P<formula> (?<!\w)\$(?!\s)[^$`]+(?<!\s)\$(?!\w) | \\\(.+?\\\) )
    | (?P<markup> </?[A-Za-z][\w:-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*)?/?>
        | \{:?\ *(?:[.\#]\S|data-|[\w-]+=)[^{}]*\} )
    | (?P<target> \]\(\s*(?:<[^<>]*>|(?:[^\s()]|\([^\s()]*\))*) )
    | (?<!\])\[(?P<label>[^\[\]]+)\](?:\[\]|(?!\(|\ ?\[(?!\^)))
    | [A-Za-z]+
    """
)
_DEFINITION = re.compile(r"^[ >]*\[([^\[\]^]+)\]:", re.MULTILINE)


def greek(word):
    return "λ" * len(word)


def arabic(word):
    """A letter for each letter, so that words still differ and can be searched for."""
    return "".join("ابتثجحخدذرزسشصضطظعغفقكلمنه"[ord(letter) - ord("a")] for letter in word.lower())


def japanese(word):
    """A character for every two letters, which is about as wide."""
    signs = "再現率適合正解閾値誤差陽性陰予測のはがをにでとテスモデルク"
    return "".join(
        signs[crc32(pair.encode()) % len(signs)] for pair in re.findall("..?", word.lower())
    )


def pseudo(text, *, forms=2, labels=(), word=greek):
    """`forms` is the language's number of plural forms; `labels` are those of defined links."""

    def again(words):
        return pseudo(words, forms=forms, labels=labels, word=word)

    def translated(match):
        typed, label = match[0], match["label"]
        if match["kept"] or match["target"]:
            return typed
        if match["reference"]:
            if typed.startswith('@("'):
                return f"@({again(typed[2:-1])})"
            return re.sub(r"\?.*", f"? {' / '.join([word('x')] * forms)})", typed)
        if match["formula"]:
            return re.sub(r"(?<=\\text\{)[^{}]*", lambda words: again(words[0]), typed)
        if match["markup"]:
            return _WORDED_VALUE.sub(lambda value: value[1] + again(value[2]), typed)
        if label:
            return f"[{again(label)}]" + (f"[{label}]" if label.lower() in labels else "")
        return word(typed)

    def unspaced(match):
        return "" if match[0] == " " else translated(match)

    return (
        re.sub(_PARTS.pattern + "|[ ]", unspaced, text)
        if word is japanese
        else _PARTS.sub(translated, text)
    )


def link_labels(markdown):
    return {" ".join(label.lower().split()) for label in _DEFINITION.findall(markdown)}


def pseudo_translate(site, *arguments, **options):
    assert site.merilo("update").status == 0
    pseudo_fill(site, *arguments, **options)


def pseudo_fill(site, code="sl", forms=4, shared="", word=greek):
    """Fill every gap in the catalogue of a `SiteFolder`. `shared` is appended to every page."""
    files = {
        entry.text: {at.partition(":")[0] for at in entry.references}
        for entry in site.entries(code)
    }

    def translated(text):
        pages = (site.read(name) for name in files.get(text, ()) if "[" in text)
        labels = link_labels("\n".join([*pages, shared]))
        return pseudo(text, forms=forms, labels=labels, word=word)

    site.fill(translated, code)


def source_words(node, skip="code, pre, kbd, script, style, svg, mi, mo, .arithmatex"):
    """The Latin words that a reader meets in a parsed page. Those in capitals do not count."""
    skipped = {id(inner) for outer in node.select(skip) for inner in (outer, *outer.descendants)}
    texts = [
        text
        for text in node.find_all(string=True)
        if id(text) not in skipped and not isinstance(text, Comment | Doctype)
    ]
    for name in WORDED:
        texts += [each[name] for each in node.select(f"[{name}]") if id(each) not in skipped]
    return [word for word in re.findall("[A-Za-z]{2,}", " ".join(texts)) if not word.isupper()]
