"""What a class's name and description say about it."""

import re
from collections.abc import Collection, Sequence
from typing import Any

_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{3})(?=\d)")
_JOINERS = re.compile(r"[\s_./\\:|>()\[\]-]+")
_CODE = re.compile(r"[a-z]?|[a-z]{0,2}\d+[a-z]?|[ivx]{2,4}")
_REST = re.compile(
    r"(all )?others?|misc(ellaneous)?|none( of (the above|these))?|rest|(every|any|some)thing else"
    r"|oos|out of scope|off topic|unknown|unrelated|irrelevant|un(classified|categori[sz]ed)"
)
_DENIAL = re.compile(r"(no|not|non|false|general|exclude)\b")
_EMPTY = re.compile(r"yes|no|true|false|na|tbd|(class|label|category|code|group|topic|cluster)")


def class_texts(
    labels: Sequence[Any], descriptions: Sequence[str | None], unseen: Collection[Any] = ()
) -> list[str]:
    """For each class, its name's words and its description, or "" where neither tells anything.

    A class that is `unseen` has no examples, so even a name like "yes" is better than nothing.
    """
    names = list(map(_words, labels))
    # A word in every name, as in "topic sport" and "topic money", tells none from another.
    shared = set.intersection(*({word.lower() for word in name} for name in names))
    texts = []
    for label, name, description in zip(labels, names, descriptions, strict=True):
        text = " ".join(word for word in name if word.lower() not in shared)
        if _REST.fullmatch(text.lower()):
            text, description = "", None  # "anything else" is not what such texts are about
        elif label in unseen and not description:
            text = text or " ".join(name)
        elif _EMPTY.fullmatch(text.lower()):
            text = ""
        texts.append(": ".join(filter(None, [text, (description or "").strip()])))
    return texts


def takes_the_rest(label: Any) -> bool:
    """Whether it is a name such as "other"."""
    return bool(_REST.fullmatch(" ".join(_words(label)).lower()))


def is_rest_like(label: Any) -> bool:
    """Whether it may name all that the other classes leave, as "no" and "not urgent" do."""
    return takes_the_rest(label) or bool(_DENIAL.match(" ".join(_words(label)).lower()))


def _words(label: Any) -> list[str]:
    words = _JOINERS.split(_CAMEL.sub(" ", label)) if isinstance(label, str) else []
    return [word for word in words if not _CODE.fullmatch(word.lower())]
