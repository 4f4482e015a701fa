"""Load a tokeniser with either generation of the tokenizers library.

Release 1 is three times as fast, but the `encoder` extra's transformers needs an earlier one.
"""

from typing import Any

from tokenizers import Tokenizer


def load_tokenizer(definition: str) -> Any:
    """From the text of a tokenizer.json."""
    tokenizer = Tokenizer.from_str(definition)
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
