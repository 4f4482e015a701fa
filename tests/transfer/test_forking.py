import os
import subprocess
import sys

import pytest

# The parent is as a server's: it has read a table and fitted before its workers start.
SCRIPT = """
import os, signal, sys
import polars as pl
from fewlabel import FewShotClassifier

texts = [f"<b>parcel</b> {n} is not here, refund{n} me 北京 " * 20 for n in range(3000)]
pl.Series(texts).str.len_chars().sort()


def work(model, name):
    new = [f"{name}{text}" for text in texts]
    model.save(sys.argv[1])
    model = FewShotClassifier.load(sys.argv[1])
    return model.predict(new), model.confidence(new), model.explain(new[0]), model.count(new)


def fits():
    examples = ["late parcel", "refund me", "late refund"]
    yield FewShotClassifier().fit(examples, ["post", "money", "money"], texts[:50])
    yield FewShotClassifier().fit(examples, [["post"], ["money"], ["post", "money"]])
    yield FewShotClassifier("do-ng").fit(examples, [0, 1, 1])


fitted = next(fits())
work(fitted, "parent")
if not os.fork():
    signal.alarm(100)
    print([len(work(model, "child")[0]) for model in [fitted, *fits()]], flush=True)
    os._exit(0)
sys.exit(os.wait()[1] != 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_process_fits_and_answers(tmp_path):
    # Python warns of any fork while threads exist, as Polars' do here.
    command = [sys.executable, "-Wignore::DeprecationWarning", "-c", SCRIPT, tmp_path / "model"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{[3000] * 4}\n", "")
