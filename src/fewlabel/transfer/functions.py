"""Parameter functions by name or by path."""

import json
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from fewlabel.errors import InputError
from fewlabel.transfer import format_1
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.do_ng.fixed import NaiveBayes, Tfidf
from fewlabel.transfer.do_ng.function import DoNgG
from fewlabel.transfer.interface import ParameterFunction

G = str | PathLike[str] | ParameterFunction

SHIPPED = Path(__file__).with_name("shipped")
FORMAT_VERSION = 2
_LEARNED = ("default", "do-ng")
_FIXED: dict[Any, Any] = {"naive-bayes": NaiveBayes, "tfidf": Tfidf}
_KINDS: dict[str, Any] = {"paper": DoNgG, "default": DefaultG}


def resolve_g(g: G) -> ParameterFunction:
    if hasattr(g, "fit"):
        return g  # type: ignore[return-value]
    try:
        if g in _FIXED:
            return _FIXED[g]()
        return _parse((SHIPPED / f"{g}.json" if g in _LEARNED else Path(g)).read_bytes())
    except InputError as error:
        raise InputError(f"{g}: {error}") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        names = ", ".join([*_LEARNED, *_FIXED])
        raise InputError(
            f"{g}: not a g: give one of {names}, or the path of a g file that the workflow trained"
        ) from error


@lru_cache(8)
def _parse(file: bytes) -> ParameterFunction:
    content = json.loads(file)
    if content["format_version"] > FORMAT_VERSION:
        raise InputError("the g file is from a later release: upgrade fewlabel")
    if content["kind"] == "rich":
        content = format_1.upgrade_g(content)
    return _KINDS[content["kind"]].from_dict(content)
