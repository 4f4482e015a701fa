"""Parameter functions by name or by path."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from fewlabel.errors import InputError
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.do_ng.fixed import NaiveBayes, Tfidf
from fewlabel.transfer.do_ng.function import DoNgG
from fewlabel.transfer.interface import ParameterFunction

SHIPPED = Path(__file__).with_name("shipped")
_LEARNED = ("default", "do-ng")
_FIXED: dict[Any, Any] = {"naive-bayes": NaiveBayes, "tfidf": Tfidf}
_KINDS: dict[str, Any] = {"paper": DoNgG, "rich": DefaultG}


def resolve_g(g: str | PathLike[str]) -> ParameterFunction:
    if g in _FIXED:
        return _FIXED[g]()
    try:
        path = SHIPPED / f"{g}.json" if g in _LEARNED else Path(g)
        content = json.loads(path.read_bytes())
        return _KINDS[content["kind"]].from_dict(content)
    except InputError as error:
        raise InputError(f"{g}: {error}") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        names = ", ".join([*_LEARNED, *_FIXED])
        raise InputError(
            f"{g}: not a g: give one of {names}, or the path of a g file that the workflow trained"
        ) from error
