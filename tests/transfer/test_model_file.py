import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError
from fewlabel.transfer import functions, model_file
from fewlabel.transfer.default import weights

KEPT = Path(__file__).with_name("released")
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


@pytest.mark.parametrize("kind", ["rich", "counts"])
def test_files_of_format_1_give_the_probabilities_they_gave_when_written(kind):
    written = json.loads((KEPT / "format-1.json").read_text(encoding="utf-8"))
    found = FewShotClassifier.load(KEPT / f"format-1-{kind}.model").predict_proba(written["texts"])
    np.testing.assert_allclose(found, written[kind], atol=1e-5)


def test_the_file_is_plain_arrays_and_json():
    arrays = load_file(KEPT / "format-1-rich.model")
    assert json.loads(arrays["description"].tobytes())["format_version"] == 1


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.data())
def test_a_damaged_file_is_refused_or_unharmed(tmp_path_factory, data):
    whole = (KEPT / "format-1-rich.model").read_bytes()
    place = data.draw(st.integers(0, 1200) | st.integers(0, len(whole) - 1))
    patch = data.draw(st.binary(max_size=3))
    path = tmp_path_factory.getbasetemp() / "damaged.model"
    path.write_bytes(whole[:place] + patch + data.draw(st.sampled_from([whole[place + 1 :], b""])))
    try:
        found = FewShotClassifier.load(path).predict_proba(QUERIES)
    except InputError as error:
        assert "damaged.model" in str(error)
    else:
        original = FewShotClassifier.load(KEPT / "format-1-rich.model")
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
        later.setattr(model_file, "FORMAT_VERSION", 2)
        FewShotClassifier().fit(TEXTS, [1, 2, 3]).save(tmp_path / "model")
    with pytest.raises(InputError, match="upgrade fewlabel"):
        FewShotClassifier.load(tmp_path / "model")


def test_other_vectors_are_refused(monkeypatch):
    monkeypatch.setattr(weights, "vectors_checksum", lambda: "0" * 64)
    with pytest.raises(InputError, match="word vectors are not those"):
        FewShotClassifier.load(KEPT / "format-1-rich.model")
