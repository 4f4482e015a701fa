"""label.py TABLE OUTPUT [MODEL]: a label and a confidence for each row, though no evidence."""

import sys

import joblib
from scipy.special import softmax

from benchmarks.scripts.train import read, train

source, output, *saved = sys.argv[1:]
table = read(source)
model = joblib.load(saved[0]) if saved else train(table)
scores = model.decision_function(table["text"])
guesses = model.classes_[scores.argmax(axis=1)]
table["predicted_label"] = table["label"].where(table["label"] != "", guesses)
table["confidence"] = softmax(scores, axis=1).max(axis=1).round(3)
table.to_csv(output, index=False)
