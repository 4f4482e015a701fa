"""What texts carry besides their content: HTML markup, and passages that many of them share."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

import numpy as np

_TAG_NAMES = (
    "a|b|i|u|p|br|hr|em|strong|span|div|font|img|ul|ol|li|h[1-6]|table|tbody|thead|tr|td|th|html|"
    "head|body|meta|link|title|blockquote|pre|code|center|section|article|header|footer|main|nav|"
    r"small|sub|sup|label|figure|button|form|input|[ovw]:\w+"
)
_TAG = rf"!doctype[^<>]*+>|/?(?:{_TAG_NAMES})(?:\s[^<>=]*+=[^<>]*+|\s*+/?)>"
# A block that is never closed matches the group of its name.
_BLOCKS = {
    "script": r"(?:style|script)\b[^<>]*+>.*?(?:</(?:style|script)>|(?P<script>\Z))",
    "comment": r"!--.*?(?:-->|(?P<comment>\Z))",
}
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{2,7}|#[xX][0-9A-Fa-f]{2,6});")

_TEXTS_LOOKED_AT = 60
_WORDS_AT_EACH_END = 250
_RUN = 3  # words
_LEAST_TEXTS, _LEAST_SHARE = 3, 0.25
_LEAST_WORDS_A_TEXT = 3  # a passage's words times its share of the texts
_LEAST_OWN_WORDS = 3


def without_markup(texts: Iterable[str]) -> list[str]:
    """Without HTML's tags, scripts and styles, and with its entities as characters."""

    def plain(text: str) -> str:
        bare = _without_tags(text, tuple(_BLOCKS)) if "<" in text else text
        return (
            html.unescape(bare) if "&" in bare and (bare != text or _ENTITY.search(text)) else bare
        )

    return [plain(text) if "<" in text or "&" in text else text for text in texts]


def shared_passages(texts: list[str], members: np.ndarray) -> list[str]:
    """Signatures, disclaimers and the like: runs of words in many texts, whatever their class.

    `members` is the first texts × classes. What only one class's examples have is kept.
    """
    step = -(-len(members) // (_TEXTS_LOOKED_AT // 2)) or 1
    rows = [*range(0, len(members), step), *range(len(members), len(texts))][:_TEXTS_LOOKED_AT]
    words = [_ends(texts[row].split()) for row in rows]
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


def without_passages(texts: list[str], passages: list[str]) -> list[str]:
    for passage in passages:
        pattern, longest = _passage_pattern(passage)
        texts = [pattern.sub(" ", text) if longest in text else text for text in texts]
    return texts


@lru_cache(maxsize=256)
def _passage_pattern(passage: str) -> tuple[re.Pattern[str], str]:
    """The passage with any spacing, and its longest word, which is quicker to look for."""
    words = passage.split()
    return re.compile(r"\s++".join(map(re.escape, words))), max(words, key=len)


def _without_tags(text: str, blocks: tuple[str, ...]) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found.lastgroup is None:
            return " "
        # No later block of this kind is closed either, and to try each would take quadratic time.
        return _without_tags(found[0], tuple(name for name in blocks if name != found.lastgroup))

    return _markup(blocks).sub(replacement, text)


@cache
def _markup(blocks: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"<(?is:{'|'.join([*map(_BLOCKS.__getitem__, blocks), _TAG])})")


def _ends(words: list[str]) -> list[str]:
    is_short = len(words) <= 2 * _WORDS_AT_EACH_END
    return words if is_short else words[:_WORDS_AT_EACH_END] + words[-_WORDS_AT_EACH_END:]
