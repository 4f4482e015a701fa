"""Encoders on tiny models made here, whose right vectors NumPy can give."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import numpy as np
import polars as pl
import pytest
from onnx import numpy_helper, parser, save
from tokenizers import Tokenizer, models, pre_tokenizers
from tqdm import tqdm

from fewlabel.errors import InputError
from fewlabel.text import encoder
from fewlabel.text.encoder import as_first_released, cache, encode, fingerprint, on_onnx

WORDS = ["?", "query", ":", "card", "lost", "parcel", "late", *(f"w{n}" for n in range(25))]
TEXTS = ["card lost", "parcel late late", "late card", "card lost"]
LOOK_UP = "out = Gather(table, input_ids)"
QUANTISED = """exact = Gather(table, input_ids)
    small, scale, zero = DynamicQuantizeLinear(exact)
    out = DequantizeLinear(small, scale, zero)"""


def table(seed=0):
    return np.random.default_rng(seed).normal(size=(len(WORDS), 16)).astype(np.float32)


def make_model(folder, seed=0, nodes=LOOK_UP, batch="B", output="float[B,T,16] out", **settings):
    (folder / "pool").mkdir(parents=True, exist_ok=True)
    header = '<ir_version: 8, opset_import: ["": 17]>'
    model = parser.parse_model(f"{header} g (int64[{batch},T] input_ids) => ({output}) {{{nodes}}}")
    model.graph.initializer.append(numpy_helper.from_array(table(seed), "table"))
    save(model, folder / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    padding = {"strategy": {"Fixed": 9}, "direction": "Right", "pad_to_multiple_of": None}
    padding |= {"pad_id": 0, "pad_type_id": 0, "pad_token": "?"}
    stages = {"Transformer": "", "Pooling": "pool"} | settings.get("stages", {})
    files = {
        "tokenizer.json": json.loads(tokenizer.to_str()) | {"padding": padding},
        "modules.json": [{"type": f"models.{kind}", "path": at} for kind, at in stages.items()],
        "pool/config.json": settings.get("pooling", {}),
        "sentence_bert_config.json": settings.get("body", {}),
        "config_sentence_transformers.json": settings.get("general", {}),
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, indent=1))
    return str(folder)


def expected(texts, pool=lambda rows: rows.mean(axis=0), seed=0):
    found = np.array([pool(table(seed)[list(map(WORDS.index, text.split()))]) for text in texts])
    return pytest.approx(found / np.linalg.norm(found, axis=1, keepdims=True), abs=1e-6)


def vectors(name, texts=TEXTS):
    return encode(name, pl.Series(texts, dtype=pl.String))


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("FEWLABEL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/encoded/vectors-1.sqlite"


@pytest.fixture
def model(tmp_path):
    return make_model(tmp_path / "model")


@pytest.fixture
def computed(monkeypatch):
    """The texts that reached the model."""
    seen, call = [], on_onnx.OnnxModel.__call__
    monkeypatch.setattr(on_onnx.OnnxModel, "__call__", lambda m, t: seen.extend(t) or call(m, t))
    return seen


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({}, lambda rows: rows.mean(axis=0)),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda rows: rows[0]),
        ({"pooling_mode": "max"}, lambda rows: rows.max(axis=0)),
        ({"pooling_mode": ["lasttoken", "cls"]}, lambda rows: np.append(rows[-1], rows[0])),
    ],
)
def test_a_model_is_pooled_as_it_says(tmp_path, pooling, pool):
    found = vectors(make_model(tmp_path / "model", pooling=pooling))
    assert found.dtype == np.float32
    assert found == expected(TEXTS, pool)


def test_a_models_own_length_case_and_prompt_are_followed(tmp_path):
    body = {"max_seq_length": 3, "do_lower_case": True}
    general = {"prompts": {"sort": "w1 "}, "default_prompt_name": "sort"}
    name = make_model(tmp_path / "model", body=body, general=general)
    assert vectors(name, ["CARD lost " + "late " * 10**5]) == expected(["w1 card lost"])


def test_e5_gets_its_prefix_except_in_models_of_the_first_release(model, tmp_path):
    assert as_first_released(model) == model
    (tmp_path / "model/README.md").write_text('# Each input text should start with "query: " or')
    assert vectors(model, ["card"]) == expected(["query : card"])
    assert vectors(as_first_released(model), ["card"]) == expected(["card"])
    assert fingerprint(as_first_released(model)) != fingerprint(model)
    assert as_first_released("intfloat/e5-small-v2") == "intfloat/e5-small-v2#no-prefix"
    assert as_first_released("all-MiniLM-L6-v2") == "all-MiniLM-L6-v2"


def test_blank_texts_and_no_texts(model):
    assert vectors(model, [None, " ", ""]) == expected(["?"] * 3)
    assert vectors(model, []).shape == (0, 16)


@pytest.mark.parametrize("export", [{}, {"nodes": QUANTISED}, {"batch": 1}])
def test_a_vector_does_not_move_with_its_batch(tmp_path, monkeypatch, export):
    monkeypatch.setenv("FEWLABEL_CACHE", "off")
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    name, rng = make_model(tmp_path / "model", **export), np.random.default_rng(0)
    texts = [" ".join(rng.choice(WORDS, rng.integers(1, 5))) for _ in range(60)]
    alone = np.concatenate([vectors(name, [text]) for text in texts])
    np.testing.assert_array_equal(vectors(name, texts), alone)


def test_a_graph_that_pools_for_itself_may_have_further_stages(tmp_path):
    nodes = f"{LOOK_UP} sentence_embedding = ReduceMin<axes=[1], keepdims=0>(out)"
    output, stages = "float[B,T,16] out, float[B,16] sentence_embedding", {"Dense": "dense"}
    name = make_model(tmp_path / "whole", nodes=nodes, output=output, stages=stages)
    assert vectors(name) == expected(TEXTS, lambda rows: rows.min(axis=0))
    with pytest.raises(InputError, match=r"no ONNX file that gives its vectors.*\[encoder\]"):
        vectors(make_model(tmp_path / "part", stages=stages))


def test_a_fingerprint_survives_a_move_and_new_line_ends(model, tmp_path):
    moved = shutil.copytree(model, tmp_path / "e5-small")
    (moved / "README.md").write_text("Notes")
    for path in moved.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert fingerprint(str(moved)) == fingerprint(model)


@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"pooling": {"pooling_mode": "cls"}}, {"body": {"max_seq_length": 1}}]
)
def test_another_model_in_the_same_folder_is_noticed(model, tmp_path, change):
    before, old = fingerprint(model), vectors(model)
    make_model(tmp_path / "model", **change)
    assert fingerprint(model) != before
    assert not np.allclose(vectors(model), old)


def test_a_folder_called_english_is_used_only_if_it_holds_a_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encoder, "_opened", {})
    (tmp_path / "english").mkdir()
    assert encoder.Source.of("english").pinned
    make_model(tmp_path / "english")
    assert vectors("english") == expected(TEXTS)


@pytest.mark.parametrize("file", ["model.onnx", "tokenizer.json", "modules.json"])
def test_a_damaged_model_gets_one_line(model, tmp_path, file, capfd):
    (tmp_path / "model" / file).write_text("broken")
    with pytest.raises(InputError, match=r"^cannot load the encoder [^\n]*$"):
        vectors(model)
    assert capfd.readouterr().err == ""


def test_what_is_no_model_gets_one_line(tmp_path):
    with pytest.raises(InputError, match="name is empty"):
        vectors(" ")
    for path in tmp_path, tmp_path / "missing":
        with pytest.raises(InputError, match=r"no folder with a config\.json"):
            fingerprint(str(path))


@pytest.mark.parametrize("name", ["english", "any/model"])
def test_a_missing_extra_is_named_before_any_download(name, monkeypatch):
    monkeypatch.setattr(encoder, "_opened", {})
    for module in "onnxruntime", "sentence_transformers", "huggingface_hub":
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=r"needs onnxruntime.*\[onnx\].*\[encoder\]"):
        vectors(name)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(model, monkeypatch, terminal):
    screen = type("Screen", (io.StringIO,), {"isatty": lambda self: terminal})()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(encoder, "tqdm", lambda *a, **k: partial(tqdm, *a, **k)(delay=0))
    vectors(model)
    assert ("Encoding" in screen.getvalue()) == terminal


def test_only_new_texts_are_encoded(model, computed):
    first = vectors(model)
    np.testing.assert_array_equal(vectors(model, [*TEXTS, "w1"])[:-1], first)
    assert sorted(computed) == sorted({*TEXTS, "w1"})


def test_the_cache_is_private_and_shows_neither_texts_nor_vectors(model, stored):
    found, content = vectors(model), stored.read_bytes()
    assert b"card" not in content
    assert not any(vector[:2].tobytes() in content for vector in found)
    assert (stored.stat().st_mode & 0o777, stored.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_cache_that_others_can_open_is_not_used(model, stored):
    stored.parent.mkdir(parents=True)
    stored.parent.chmod(0o777)
    assert vectors(model) == expected(TEXTS)
    assert not stored.exists()


def test_the_oldest_vectors_make_room(model, stored, computed, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)
    texts = [f"card {n:04}" for n in range(4000)]
    vectors(model, texts)
    assert stored.stat().st_size < 300_000
    computed.clear()
    vectors(model, [texts[0], texts[-1]])
    assert computed == [texts[0]]


@pytest.mark.parametrize("damage", [None, "zeroblob(64)", "7"])
def test_a_damaged_cache_gives_right_vectors_and_mends(model, stored, computed, damage):
    vectors(model)
    if damage is None:
        stored.write_bytes(b"not a database" * 99)
    else:
        with closing(sqlite3.connect(stored)) as database, database:
            database.execute(f"UPDATE vectors SET sealed = {damage}")
    for _ in range(3):
        computed.clear()
        assert vectors(model) == expected(TEXTS)
    assert computed == []


def test_a_locked_or_impossible_cache_is_passed_over(model, stored, monkeypatch):
    monkeypatch.setattr(cache, "_WAIT_SECONDS", 0.01)
    vectors(model, ["w1"])
    with closing(sqlite3.connect(stored)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert vectors(model) == expected(TEXTS)
    monkeypatch.setenv("FEWLABEL_CACHE", str(stored))  # a file, where a folder should be
    assert vectors(model) == expected(TEXTS)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork here")
def test_a_forked_process_can_encode(model):
    script = """if True:
        import os, signal, sys, polars
        from fewlabel.text.encoder import encode
        texts = [f"card {n}" for n in range(3000)]
        encode(sys.argv[1], polars.Series(texts[:2000]))
        if os.fork() == 0:
            signal.alarm(30)
            os._exit(len(encode(sys.argv[1], polars.Series(texts))) != 3000)
        sys.exit(os.wait()[1] != 0)"""
    assert subprocess.run([sys.executable, "-c", script, model]).returncode == 0


@pytest.mark.slow
def test_two_processes_share_the_cache_and_write_nothing_else(model, tmp_path, computed):
    script = """if True:
        import sys, polars
        from fewlabel.text.encoder import encode
        encode(sys.argv[1], polars.Series([f"{sys.argv[2]} {n}" for n in range(3000)]))
        assert "torch" not in sys.modules"""
    home = tmp_path / "home"
    home.mkdir()
    # With telemetry on, ONNX Runtime would leave an identifier at home.
    unset = ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    start = partial(subprocess.Popen, env=env | {"HOME": str(home)})
    both = [start([sys.executable, "-c", script, model, word]) for word in ("card", "late")]
    assert [process.wait() for process in both] == [0, 0]
    texts = [f"{word} {n}" for word in ("card", "late") for n in range(3000)]
    assert vectors(model, texts)[[0, -1]] == expected(["card ?", "late ?"])
    assert computed == []
    assert list(home.iterdir()) == []
