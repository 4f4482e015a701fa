"""What counts as a word, in any script. Stored models depend on every rule here."""

from itertools import filterfalse
from unicodedata import normalize

import regex

END = "\n"  # follows each piece's words
CLAUSE_MARKS = frozenset([*".,;:()[]—–", "-", "--"])

_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+(?:'\p{L}++)?(?:\+\+|#)?"
_QUICK_WORD = r"[a-z0-9]++(?![_'+#\x80-\U0010ffff])"  # most of those, in half the time
_SYMBOL = r"[\p{So}\p{Sc}?!%]"
_INVISIBLE = r"[[\p{Cf}\ufe0e\ufe0f]--\u200b]"  # soft hyphens, joiners, emoji styles

_TAG, _SKIN = r"[\U000e0020-\U000e007f]", r"[\U0001f3fb-\U0001f3ff]"
_JOINER = r"\u200d(?=\p{Extended_Pictographic})"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_SYMBOL}(?:{_SKIN}|{_TAG}|(?<=[^?!%]){_JOINER}.)*+"
# A face stands alone or ends a plain word, which "http://", "8:30" and "f(x:D)" do not.
_FACE = (
    r"(?:[:;=](?<=(?<!\S)[\p{L}\p{So}'!?.,]*.)'?-?(?:\)++|\(++)"
    r"|(?<!\S)(?:[:;=]-?(?:d++|p++|[o/|*\]\[])|</?3++|\^_*+\^|-_++-|>[_.]<|t_t|o_o))"
    r"(?=[.,!?]*+(?!\S))"
)
_CLAUSE_MARK = r"[.,;:()\[\]—–]|--|(?<!\S)-(?!\S)"

_IDEOGRAPHIC = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SPACELESS = rf"[{_IDEOGRAPHIC}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]"
_MOST_MARKS = 200  # on one letter, as normalising takes the square of their number


def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


_PLAIN_WORDS = _compiled(rf"\n|{_QUICK_WORD}|{_WORD}|{_SYMBOL}")
_ORDERED_WORDS = _compiled(
    rf"[\n.,()]|{_QUICK_WORD}|(?=t_t|o_o){_FACE}|{_WORD}|{_FACE}|{_CLAUSE_MARK}|{_EMOJI}"
)
_ALL_INVISIBLE = _compiled(_INVISIBLE)
_INVISIBLE_BUT_IN_EMOJI = _compiled(rf"(?!{_JOINER}|{_TAG}(?<=🏴{_TAG}{{1,7}})){_INVISIBLE}")
_NOSE_OR_REPEAT = _compiled(r"(?<=[:;=]'?)-|(?<=(.))\1+(?<!\^)")
_MARKS = _compiled(rf"[\p{{M}}\uff9e\uff9f]{{{_MOST_MARKS}}}\K")
_ANY_SPACELESS, _ANY_IDEOGRAPH = _compiled(_SPACELESS), _compiled(_IDEOGRAPHIC)
_STRETCHES = _compiled(rf"((?:{_SPACELESS}\p{{M}}*)+)|([^{_SPACELESS}]+)")
_UNITS = _compiled(rf"{_SPACELESS}\p{{M}}*")
_CONTROLS = dict.fromkeys(range(ord(" ")), " ")


def words_of(pieces: list[str], word_order: bool) -> str:
    """Each piece's lower-cased words and then END, with spaces between them all.

    A script without spaces gives runs of letters. With `word_order` there are also CLAUSE_MARKS,
    faces and whole emoji.
    """
    invisible = _INVISIBLE_BUT_IN_EMOJI if word_order else _ALL_INVISIBLE
    folded = [piece if piece.isascii() else _folded(piece, invisible) for piece in pieces]
    joined = END.join([*folded, ""]).lower()
    words = (_ORDERED_WORDS if word_order else _PLAIN_WORDS).findall(joined)
    spaceless = filter(_ANY_SPACELESS.search, filterfalse(str.isascii, words))
    cut = {word: " ".join(_cut(word)) for word in spaceless}
    return " ".join(map(cut.get, words, words, strict=True) if cut else words)


def as_piece(text: str) -> str:
    """A whole text, as `words_of` takes it."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def usual_forms(words: list[str]) -> list[str]:
    """With ":)" for faces such as ":-)))" and "=)"."""
    return [
        _NOSE_OR_REPEAT.sub("", word.replace("=", ":"))
        if word[0] in ":;=<^-" and word not in CLAUSE_MARKS
        else word
        for word in words
    ]


def _folded(piece: str, invisible: regex.Pattern[str]) -> str:
    parts = _MARKS.split(piece) if len(piece) > _MOST_MARKS else [piece]
    plain = invisible.sub("", "".join([normalize("NFKC", part) for part in parts]))
    return plain.replace("’", "'").replace("İ", "I")


def _cut(word: str) -> list[str]:
    """Pairs of ideographs, triples of the other spaceless letters, and what lies between them."""
    found = []
    for spaceless, other in _STRETCHES.findall(word):
        units = _UNITS.findall(spaceless) or [other]
        for place, unit in enumerate(units):
            size = 2 if _ANY_IDEOGRAPH.match(unit) else 3
            if place == 0 or place + size <= len(units):
                found.append("".join(units[place : place + size]))
    return found
