"""compare.py SCORES: mean ranks, the chi-squared Friedman test, and Wilcoxon's for each pair."""

import sys
from itertools import combinations

import pandas as pd
from scipy.stats import friedmanchisquare, wilcoxon

scores = pd.read_csv(sys.argv[1], index_col=0)
print(scores.rank(axis=1, ascending=False).mean())
print(friedmanchisquare(*scores.T.to_numpy()))
for first, second in combinations(scores, 2):
    print(first, second, wilcoxon(scores[first], scores[second]).pvalue)
