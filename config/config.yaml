# Settings that the experiments share. Each experiment has a file of its own beside this one.
seed: 2005
# The papers' experiments are repeated this many times, with seed, seed + 1 and so on.
repeats: 5

# What `dvc repro` and `dvc exp run` make: all, or papers.
target: all

# Set another results_dir to keep a run apart from the committed results.
results_dir: results
data_dir: data

# A folder with copies of the corpora, looked in before any download and skipped when absent.
# The environment variable FEWLABEL_MIRROR overrides it.
mirror: ../shared/corpora
download_retries: 5

corpora:
  [newsgroups, reuters, sector, dmoz, yahoo, banking77, clinc150, stackoverflow, huffpost, sib200,
   xsid, tweeteval, goemotions, nlupp, intent_splits]

# Your own corpora, read in place: a table, or a folder with one folder for each class.
#   own_corpora:
#     tickets: {path: ../tickets.xlsx, text: [subject, body], label: team}
#     letters: {path: ../letters}
own_corpora: {}

# Classes with fewer distinct documents are dropped.
smallest_class:
  default: 5
  reuters: 50
  yahoo: 20

splits:
  shares: {train: 0.3, holdout: 0.3, test: 0.4}
  # A smaller class is not split: all its documents serve training, holdout and test tasks.
  smallest_class: 30
