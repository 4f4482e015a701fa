import json
import shutil
import sys

import numpy as np
import polars as pl
import pytest

from fewlabel.errors import InputError
from fewlabel.text.encoder import encode

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["my card was stolen", "", "Wie wird das Wetter?", "the match ended in a draw " * 900]


@pytest.fixture(scope="module")
def library():
    return pytest.importorskip("sentence_transformers")


@pytest.fixture(scope="module")
def real(library):
    try:
        return library.SentenceTransformer(MODEL)
    except OSError:
        pytest.skip(f"{MODEL} is neither cached nor within reach")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(InputError, match=r"fewlabel\[encoder\]"):
        encode("any-model", pl.Series(["text"]))


def test_an_empty_name_is_refused():
    with pytest.raises(InputError, match="name is empty"):
        encode(" ", pl.Series(["text"]))


def test_vectors_are_the_librarys_own_at_unit_length(real):
    texts = [*TEXTS, TEXTS[0]]
    vectors = encode(MODEL, pl.Series(texts))
    expected = real.encode(texts)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors, expected, atol=1e-5)


def test_a_vector_does_not_depend_on_its_batch(real):
    alone = np.concatenate([encode(MODEL, pl.Series([text])) for text in TEXTS])
    np.testing.assert_allclose(encode(MODEL, pl.Series(TEXTS)), alone, atol=1e-5)


def test_no_texts_give_no_rows(real):
    assert encode(MODEL, pl.Series([], dtype=pl.String)).shape == (0, 384)


def test_a_folder_gives_the_same_vectors_as_the_name(real, tmp_path):
    real.save(str(tmp_path), create_model_card=False)
    texts = pl.Series(TEXTS)
    np.testing.assert_allclose(encode(str(tmp_path), texts), encode(MODEL, texts), atol=1e-6)
    shutil.rmtree(tmp_path)
    assert encode(str(tmp_path), texts).shape == (4, 384)  # loaded once a process


def test_a_folder_without_a_model_gets_one_line(library, tmp_path):
    with pytest.raises(InputError, match="cannot load the encoder") as caught:
        encode(str(tmp_path), pl.Series(["text"]))
    assert "\n" not in str(caught.value)


def test_a_models_own_code_is_not_run(real, tmp_path):
    real.save(str(tmp_path), create_model_card=False)
    marker = tmp_path / "ran"
    (tmp_path / "own.py").write_text(f"open({str(marker)!r}, 'w').close()\nclass Layer: ...\n")
    modules = json.loads((tmp_path / "modules.json").read_text())
    modules[0]["type"] = "own.Layer"
    (tmp_path / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(InputError, match="cannot load the encoder"):
        encode(str(tmp_path), pl.Series(["text"]))
    assert not marker.exists()
