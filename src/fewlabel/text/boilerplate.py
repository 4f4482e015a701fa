"""What texts carry besides their content: HTML markup, and passages that many of them share."""

import html
import re
from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import polars as pl

_TAG_NAMES = (
    "a|b|i|u|p|br|hr|em|strong|span|div|font|img|ul|ol|li|h[1-6]|table|tbody|thead|tr|td|th|html|"
    "head|body|meta|link|title|blockquote|pre|code|center|section|article|header|footer|main|nav|"
    r"small|sub|sup|label|figure|button|form|input|[ovw]:\w+"
)
_MARKUP = (
    r"(?is)<(?:style|script)\b[^<>]*>.*?</(?:style|script)>|<!--.*?-->|<!doctype[^<>]*>"
    rf"|</?(?:{_TAG_NAMES})(?:\s[^<>]*=[^<>]*)?\s*/?>"
)
_ENTITY = r"&(?:[A-Za-z]{2,8}|#\d{2,7}|#[xX][0-9A-Fa-f]{2,6});"

_TEXTS_LOOKED_AT = 60
_WORDS_AT_EACH_END = 250
_RUN = 3  # words
_LEAST_TEXTS, _LEAST_SHARE = 3, 0.25
_LEAST_WORDS_A_TEXT = 3  # a passage's words times its share of the texts
_LEAST_OWN_WORDS = 3


def without_markup(texts: pl.Series) -> pl.Series:
    """Without HTML's tags, scripts and styles, and with its entities as characters."""
    marked = texts.str.contains(f"{_MARKUP}|{_ENTITY}").arg_true()
    if not len(marked):
        return texts
    bare = texts.gather(marked).str.replace_all(_MARKUP, " ")
    return texts.clone().scatter(marked, pl.Series(list(map(html.unescape, bare))))


def shared_passages(texts: pl.Series, members: np.ndarray) -> list[str]:
    """Signatures, disclaimers and the like: runs of words in many texts, whatever their class.

    `members` is the first texts × classes. What only one class's examples have is kept.
    """
    step = -(-len(members) // (_TEXTS_LOOKED_AT // 2)) or 1
    rows = [*range(0, len(members), step), *range(len(members), len(texts))][:_TEXTS_LOOKED_AT]
    words = [_ends(text.split()) for text in texts.gather(rows)]
    runs = [list(zip(*(each[start:] for start in range(_RUN)), strict=False)) for each in words]
    frequency = Counter(run for each in runs for run in set(each))
    least = max(_LEAST_TEXTS, _LEAST_SHARE * len(rows))
    holders, own_words = defaultdict(set), {}
    for row, text, its_runs in zip(rows, words, runs, strict=True):
        start, is_own = (
            0,
            np.array([word[0].isalpha() and not word[0].isupper() for word in text], bool),
        )
        for is_common, stretch in groupby(frequency[run] >= least for run in its_runs):
            stop = start + len(list(stretch))
            if is_common and stop - start + _RUN - 1 < len(text):
                holders[tuple(text[start : stop + _RUN - 1])].add(row)
                is_own[start : stop + _RUN - 1] = False
            start = stop
        own_words[row] = is_own.sum()

    def is_shared(passage: tuple[str, ...], found: set[int]) -> bool:
        if len(found) < least or len(passage) * len(found) < _LEAST_WORDS_A_TEXT * len(rows):
            return False
        classes = members[[row for row in found if row < len(members)]].any(axis=0).sum()
        # In no example, it may be a form letter, whose copies add only names and numbers.
        has_more = np.median([own_words[row] for row in found]) >= _LEAST_OWN_WORDS
        return bool(classes > 1 or (not classes and has_more))

    found = (" ".join(passage) for passage in holders if is_shared(passage, holders[passage]))
    return sorted(found, key=lambda passage: (-len(passage), passage))


def without_passages(texts: pl.Series, passages: list[str]) -> pl.Series:
    for passage in passages:
        pattern = r"\s+".join(
            re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", w) for w in passage.split()
        )
        texts = texts.str.replace_all(pattern, " ")
    return texts


def _ends(words: list[str]) -> list[str]:
    is_short = len(words) <= 2 * _WORDS_AT_EACH_END
    return words if is_short else words[:_WORDS_AT_EACH_END] + words[-_WORDS_AT_EACH_END:]
