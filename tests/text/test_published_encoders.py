"""Published models, against sentence-transformers where that is installed."""

import json
import sys

import numpy as np
import polars as pl
import pytest
from huggingface_hub import hf_hub_download

from fewlabel.errors import InputError
from fewlabel.text import encoder
from fewlabel.text.encoder import as_first_released, encode, fingerprint, usual_spread

pytestmark = pytest.mark.slow

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"
E5 = "intfloat/e5-small-v2"
TEXTS = [
    *(
        "my card was stolen",
        "my parcel is late",
        "",
        "Wie  wird das Wétter?\n👍🏽",
        "今天天气怎么样",
    ),
    " ".join(f"match {n} ended in a draw" for n in range(200)),
]


@pytest.fixture(autouse=True)
def afresh(monkeypatch):
    monkeypatch.setenv("FEWLABEL_CACHE", "off")
    monkeypatch.setattr(encoder, "_opened", {})


@pytest.fixture(scope="module", autouse=True)
def hub():
    try:
        hf_hub_download(MINILM, "config.json")
    except OSError:
        pytest.skip(f"{MINILM} is neither cached nor within reach")


@pytest.fixture(scope="module")
def oracle():
    return pytest.importorskip("sentence_transformers").SentenceTransformer


@pytest.fixture
def no_torch(monkeypatch):
    monkeypatch.setattr("fewlabel.text.encoder.source.find_spec", lambda name: None)


def assert_same(name, model, **options):
    expected = model.encode(TEXTS, normalize_embeddings=True, **options)
    np.testing.assert_allclose(encode(name, pl.Series(TEXTS)), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("english", "4276272ea4c73ff3e00b0ff3ff20507abb62c34caf88fd5aa4fa874d7bea22ce"),
        ("multilingual", "749b6b9fae06bd6d02fbfc9d3529991dcde1b819aab6e88f3e9b0083cd0cfd5a"),
    ],
)
def test_a_pinned_model_keeps_its_fingerprint_and_then_runs_offline(name, stored, monkeypatch):
    assert fingerprint(name) == stored  # users' model files hold it
    monkeypatch.setattr(encoder, "_opened", {})
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    texts = pl.Series(["my card was stolen", "someone took my card", "it will rain today"])
    together = encode(name, texts)
    assert together[0] @ together[1] > 0.7 > 0.2 > together[0] @ together[2]
    np.testing.assert_allclose(encode(name, texts[:1])[0], together[0], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "original", "prompt"),
    [
        ("english", MINILM, None),
        ("multilingual", MULTILINGUAL, None),
        ("Xenova/all-MiniLM-L6-v2", MINILM, None),
        ("all-MiniLM-L6-v2", MINILM, None),
        (E5, E5, "query: "),
        (MPNET, MPNET, None),
    ],
)
def test_onnx_runtime_gives_the_librarys_vectors(oracle, no_torch, name, original, prompt):
    assert_same(name, oracle(original), prompt=prompt)


@pytest.mark.parametrize(
    ("name", "original"), [("english", MINILM), ("multilingual", MULTILINGUAL)]
)
def test_without_onnx_runtime_torch_runs_a_pinned_model(oracle, name, original, monkeypatch):
    on_onnx = fingerprint(name)
    encoder._opened.clear()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert fingerprint(name) == on_onnx
    assert_same(name, oracle(original))


def test_e5_packs_unrelated_texts_closer_than_minilm_does():
    assert 0 < usual_spread(E5) < 0.4 < 0.9 < usual_spread("english") < 1.05


def test_names_of_the_first_release_give_its_vectors(oracle):
    assert_same(MINILM, oracle(MINILM))
    e5 = oracle(E5)
    assert_same(as_first_released(E5), e5)
    assert_same(E5, e5, prompt="query: ")


def test_a_saved_folder_runs_alike_with_and_without_torch(oracle, tmp_path, request):
    model = oracle(MINILM)
    model.save(str(tmp_path), create_model_card=False)
    modes = ["cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean", "lasttoken"]
    pooling = {"embedding_dimension": 384, "pooling_mode": modes}
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps(pooling))
    model, with_torch = oracle(str(tmp_path)), fingerprint(str(tmp_path))
    assert_same(str(tmp_path), model)
    encoder._opened.clear()
    request.getfixturevalue("no_torch")
    assert_same(str(tmp_path), model)
    assert fingerprint(str(tmp_path)) == with_torch


def test_a_models_own_code_is_not_run(oracle, tmp_path):
    oracle(MINILM).save(str(tmp_path), create_model_card=False)
    marker = tmp_path / "ran"
    (tmp_path / "own.py").write_text(f"open({str(marker)!r}, 'w').close()\nclass Layer: ...\n")
    modules = json.loads((tmp_path / "modules.json").read_text())
    modules[0]["type"] = "own.Layer"
    (tmp_path / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(InputError, match="cannot load the encoder"):
        encode(str(tmp_path), pl.Series(["text"]))
    assert not marker.exists()
