"""evaluate.py TABLE"""

import sys

from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from benchmarks.peers import tfidf_svm
from benchmarks.scripts.train import read

given = read(sys.argv[1]).query("label != ''")
predicted = cross_val_predict(tfidf_svm(), given["text"], given["label"], cv=LeaveOneOut())
print(classification_report(given["label"], predicted, zero_division=0))
print(confusion_matrix(given["label"], predicted))
