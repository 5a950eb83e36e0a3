"""A data file's bytes as text."""

from __future__ import annotations

import codecs
import logging
from collections.abc import Collection
from contextlib import suppress
from itertools import filterfalse, product

import chardet

from merilo.faults import InputError, Location, quoted

log = logging.getLogger("mkdocs.plugins.merilo.tables")

CODE_PAGES = {"cp1250": "Windows-1250", "cp1252": "Windows-1252"}
_UNICODE = ["utf-8", "utf-8-sig"]
_UNICODE += [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]


def as_utf8(data: bytes, path: str, encoding: str | None) -> bytes:
    """UTF-8 without byte-order marks or NULs, in which every line ends in a line feed alone."""
    # A byte-order mark is surer than a name, which may date from before the file was saved again.
    is_marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE))
    if encoding is None or is_marked:
        encoding = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=_UNICODE if is_marked else ["ascii", *_UNICODE, *CODE_PAGES],
            no_match_encoding="utf-8",
            compat_names=False,
        )["encoding"]
        if name := CODE_PAGES.get(encoding or ""):
            log.info(f"{path} is read as {name}; if a letter looks wrong, name its 'encoding'")
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise InputError.at(
            Location(path, error.object.count(b"\n", 0, error.start) + 1),
            f"this line is not text in {encoding or 'utf-8'}; "
            "save the file as CSV in UTF-8, or name its code page with 'encoding'",
        ) from None
    except (LookupError, ValueError):
        raise ValueError(
            f"there is no encoding {quoted(str(encoding))}; expected a name such as cp1252 or utf-8"
        ) from None
    # Joined files have a mark in the middle, and old exports pad with NULs or end in Ctrl-Z.
    for noise in filter(text.__contains__, "\ufeff\0\x1a"):
        text = text.replace(noise, "")
    data = text.encode(errors="replace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data


def garbled(names: Collection[str]) -> dict[str, str]:
    """Names that are another of them in a second encoding, and would count as a different one."""
    faults = {}
    for name, code_page in product(filterfalse(str.isascii, names), CODE_PAGES):
        with suppress(UnicodeError):
            if (twin := name.encode(code_page).decode()) in names:
                faults[name] = (
                    f"{quoted(name)} is {quoted(twin)}, garbled: the file mixes two encodings; "
                    "retype those letters, and save it all as UTF-8"
                )
    return faults
