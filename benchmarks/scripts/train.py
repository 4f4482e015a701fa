"""train.py TABLE MODEL"""

import sys

import joblib
import pandas as pd
from sklearn.pipeline import Pipeline

from benchmarks.peers import tfidf_svm


def read(path: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def train(table: pd.DataFrame) -> Pipeline:
    given = table[table["label"] != ""]
    return tfidf_svm().fit(given["text"], given["label"])


if __name__ == "__main__":
    joblib.dump(train(read(sys.argv[1])), sys.argv[2])
