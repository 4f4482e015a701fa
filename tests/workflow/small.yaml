# Laid over config/*.yaml, so that the whole study runs in about a minute on generated corpora.
# A null takes a key out.
repeats: 2
mirror: ../mirror
corpora: [reuters, dmoz]
smallest_class: {default: 5, reuters: 5}
paper:
  corpora: [dmoz, reuters]
  classes: 3
  queries: 2
  table1: {corpus: dmoz, categories: [Health, Science], tasks: &few {train: 12, holdout: 3, test: 4}}
  listings: {categories: [Health]}
  table2: {tasks: *few}
  curves: {shots: [2, 10], tasks: {train: 6, holdout: 2, test: 3}}
  lengths: {corpora: [reuters], words: [6, 12], tasks: *few}
  g_grid: {gamma: [0.3], softmax: [1], hinge: [0.1]}
  sensitivity: {choices: {higher-floors: null, lower-floors: null, unstandardised: null}}
  baseline_grid: {c: [1], smoothing: [1]}
mecac:
  pairs: [[wheat, money-fx], [sugar, interest]]
  hard_pairs: []
  disjoint_pairs: 2
  splits: 2
  few_documents: 12
fewshot:
  shots: [2]
  classes: 3
  queries: 12
  tasks: {test: 2, holdout: 1, pile: 2}
  grid:
    middle: {classes: 3, shots: 2, queries: 12, tasks: 1}
  names: {tasks: {default: 2, reuters: 2}, holdout_tasks: 1}
train:
  learning: {steps: 5}
  folds:
    fold-1: {corpora: [reuters]}
    fold-2: {corpora: [dmoz]}
