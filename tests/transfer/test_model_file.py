import json
import pickle
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError
from fewlabel.text import encoder
from fewlabel.text.vectors import wordllama_table
from fewlabel.transfer import fitting, functions, model_file
from fewlabel.transfer.default.function import DefaultG

KEPT = Path(__file__).with_name("released")
WRITTEN = json.loads((KEPT / "format-1.json").read_text(encoding="utf-8"))
WRITTEN_2 = json.loads((KEPT / "format-2.json").read_text(encoding="utf-8"))
TEXTS = ["my parcel is late", "refund the fee", "mot de passe oublié"]
QUERIES = ["where is the package", "money back", "password", "北京", ""]


@pytest.mark.parametrize("g", ["default", "do-ng", "naive-bayes", "tfidf"])
@pytest.mark.parametrize("labels", [["007", "NA", "é"], [3, -1, 10]])
def test_a_loaded_model_is_the_same_and_needs_no_g(tmp_path, monkeypatch, g, labels):
    model = FewShotClassifier(g=g).fit(TEXTS, labels, unlabeled=QUERIES)
    model.save(tmp_path / "model")
    monkeypatch.setattr(functions, "SHIPPED", tmp_path / "gone")
    loaded = FewShotClassifier.load(tmp_path / "model")
    np.testing.assert_array_equal(loaded.predict_proba(QUERIES), model.predict_proba(QUERIES))
    assert loaded.classes_.tolist() == sorted(labels)
    assert loaded.get_params() == model.get_params()
    assert loaded.explain(QUERIES[0]).equals(model.explain(QUERIES[0]))


@pytest.fixture
def letters(monkeypatch):
    """An encoder that counts six letters."""

    def encode(name, texts):
        counts = np.array([[text.count(c) + 0.5 for c in "aeiost"] for text in texts], np.float32)
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)

    monkeypatch.setattr(encoder, "encode", encode)
    monkeypatch.setattr(encoder, "fingerprint", lambda name: "first")


@pytest.mark.parametrize("kind", ["default", "counts", "encoder"])
def test_files_of_format_1_give_the_probabilities_they_gave_when_written(kind, letters, tmp_path):
    FewShotClassifier.load(KEPT / f"format-1-{kind}.model").save(tmp_path / "again")
    for path in (KEPT / f"format-1-{kind}.model", tmp_path / "again"):
        found = FewShotClassifier.load(path).predict_proba(WRITTEN["texts"])
        np.testing.assert_allclose(found, WRITTEN[kind], atol=1e-5)


@pytest.mark.parametrize("g", ["default", "do-ng"])
def test_g_files_and_pickles_of_format_1_give_their_probabilities(g):
    refitted = FewShotClassifier(g=KEPT / f"format-1-{g}-g.json").fit(TEXTS, [1, 2, 3])
    for model in (refitted, pickle.loads((KEPT / f"format-1-{g}.pickle").read_bytes())):
        found = model.predict_proba(WRITTEN["texts"])
        np.testing.assert_allclose(found, WRITTEN[f"{g} g"], atol=1e-4)


@pytest.mark.parametrize("kind", ["default", "several", "counts", "tones"])
def test_files_of_format_2_give_the_answers_they_gave_when_written(kind):
    model, written = FewShotClassifier.load(KEPT / f"format-2-{kind}.model"), WRITTEN_2[kind]
    found = model.predict_proba(WRITTEN["texts"])
    np.testing.assert_allclose(found, written["probabilities"], atol=1e-5)
    np.testing.assert_allclose(model.confidence(WRITTEN["texts"]), written["confidence"], atol=1e-4)


def test_a_stored_model_reads_negations_and_faces_as_it_did():
    model, written = FewShotClassifier.load(KEPT / "format-2-tones.model"), WRITTEN_2["tones"]
    found = model.predict_proba(list(written["negated"]))[:, 1]
    np.testing.assert_allclose(found, list(written["negated"].values()), atol=1e-5)


def test_a_g_file_of_format_2_gives_its_probabilities():
    model = FewShotClassifier(g=KEPT / "format-2-default-g.json").fit(TEXTS, [1, 2, 3])
    np.testing.assert_allclose(
        model.predict_proba(WRITTEN["texts"]), WRITTEN_2["default g"], atol=1e-4
    )


def test_a_g_file_goes_by_names_and_an_input_that_it_lacks_counts_for_nothing():
    content = functions.resolve_g("default").to_dict()
    views = content["parameters"]["views"]
    content["parameters"]["views"] = {name: views[name] for name in ("length", "constant")}
    found = DefaultG.from_dict(content).parameters["views"]
    kept = np.isin(list(views), ["length", "constant"])
    expected = functions.resolve_g("default").parameters["views"] * kept[:, None]
    np.testing.assert_array_equal(found, expected)
    content["parameters"]["views"]["weather"] = views["shots"]
    with pytest.raises(InputError, match="unknown name 'weather'"):
        DefaultG.from_dict(content)


def test_a_model_file_says_what_made_it(tmp_path):
    model = fitting.fit_model([*TEXTS, "late again"], [1, 2, 3, 1], text_columns=["subject"])
    model_file.save_model(model, tmp_path / "model")
    found = json.loads(load_file(tmp_path / "model")["description"].tobytes())
    assert found["fewlabel_version"] == version("fewlabel")
    assert FewShotClassifier().get_params() == found["settings"]
    assert [(each["label"], each["examples"]) for each in found["classes"]] == [
        (1, 2),
        (2, 1),
        (3, 1),
    ]
    assert model_file.load_model(tmp_path / "model").text_columns == ["subject"]


def test_another_encoder_under_the_same_name_is_refused(tmp_path, letters, monkeypatch):
    FewShotClassifier(encoder="letters").fit(TEXTS, [1, 2, 3]).save(tmp_path / "model")
    monkeypatch.setattr(encoder, "fingerprint", lambda name: "second")
    with pytest.raises(InputError, match="not the one that the model was fitted with"):
        FewShotClassifier.load(tmp_path / "model").predict(QUERIES)


def test_a_g_that_cannot_use_an_encoder_refuses_it():
    with pytest.raises(InputError, match="cannot use an encoder"):
        FewShotClassifier(g="do-ng", encoder="english").fit(TEXTS, [1, 2, 3])


def test_the_file_is_plain_arrays_and_json():
    arrays = load_file(KEPT / "format-1-default.model")
    assert json.loads(arrays["description"].tobytes())["format_version"] == 1


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.data())
def test_a_damaged_file_is_refused_or_unharmed(tmp_path_factory, data):
    whole = (KEPT / "format-1-default.model").read_bytes()
    place = data.draw(st.integers(0, 1200) | st.integers(0, len(whole) - 1))
    patch = data.draw(st.binary(max_size=3))
    path = tmp_path_factory.getbasetemp() / "damaged.model"
    path.write_bytes(whole[:place] + patch + data.draw(st.sampled_from([whole[place + 1 :], b""])))
    try:
        found = FewShotClassifier.load(path).predict_proba(QUERIES)
    except InputError as error:
        assert "damaged.model" in str(error)
    else:
        original = FewShotClassifier.load(KEPT / "format-1-default.model")
        np.testing.assert_array_equal(found, original.predict_proba(QUERIES))


def test_a_pickle_is_not_run(tmp_path):
    class Toucher:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    (tmp_path / "model").write_bytes(pickle.dumps(Toucher()))
    with pytest.raises(InputError, match="not a fewlabel model"):
        FewShotClassifier.load(tmp_path / "model")
    assert not (tmp_path / "touched").exists()


def test_a_later_format_asks_for_an_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(model_file, "FORMAT_VERSION", 99)
        FewShotClassifier().fit(TEXTS, [1, 2, 3]).save(tmp_path / "model")
    with pytest.raises(InputError, match="upgrade fewlabel"):
        FewShotClassifier.load(tmp_path / "model")


def test_other_vectors_are_refused(monkeypatch):
    monkeypatch.setattr(wordllama_table(), "checksum", "0" * 64)
    with pytest.raises(InputError, match="word vectors are not those"):
        FewShotClassifier.load(KEPT / "format-1-default.model")
