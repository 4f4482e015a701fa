# The default g against its peers. docs/evaluation.md explains the protocol.
fewshot:
  # Every corpus that a fold holds out takes part, but for these, which serve other experiments.
  leave_out: [xsid, tweeteval, goemotions, nlupp]
  shots: [2, 8]
  classes: 10
  queries: 150
  # Tasks for each number of shots. Peers are tuned on `holdout`; `pile` has separate unlabelled text.
  tasks: {test: 30, holdout: 8, pile: 12}
  tasks_a_language: {test: 10, holdout: 2, pile: 4}

  # The 20 Newsgroups test of Bao et al. (ICLR 2020), with their published accuracy at each size.
  bao:
    tasks: 100
    classes: 5
    queries: 15
    shots: [1, 5]
    labels:
      - alt.atheism
      - misc.forsale
      - soc.religion.christian
      - talk.politics.guns
      - talk.politics.mideast
      - talk.politics.misc
      - talk.religion.misc

  # Tasks like real tables. A case lists how it differs from the middle. `tasks` is for a corpus.
  grid:
    middle:
      corpora: [newsgroups, dmoz, banking77, clinc150, stackoverflow, huffpost]
      classes: 10
      shots: 5
      queries: 150
      tasks: 6
    cases:
      middle: {}
      30% near strays: {strays: 0.3}
      60% near strays: {strays: 0.6}
      30% far strays: &far {strays: 0.3, near: false, corpora: [clinc150], tasks: 20}
      60% far strays: {<<: *far, strays: 0.6}
      1% among classes: &rare {rare: 0.01, queries: 400, tasks: 4}
      3% among classes: {<<: *rare, rare: 0.03}
      10% among classes: {<<: *rare, rare: 0.1}
      1% yes or no: &yes {<<: *rare, labels: ["yes", "no"]}
      3% yes or no: {<<: *yes, rare: 0.03}
      10% yes or no: {<<: *yes, rare: 0.1}
      1% 1 or 0: &one {<<: *rare, labels: ["1", "0"]}
      3% 1 or 0: {<<: *one, rare: 0.03}
      10% 1 or 0: {<<: *one, rare: 0.1}
      2 classes: {classes: 2}
      40 classes: {classes: 40, queries: 300, corpora: [banking77, clinc150, huffpost], tasks: 4}
      75 classes: {classes: 75, queries: 400, corpora: [banking77, clinc150], tasks: 3}
      150 classes: {classes: 150, queries: 600, corpora: [clinc150], tasks: 3}
      2 examples: {shots: 2}
      16 examples: {shots: 16, tasks: 4}
      32 examples: {shots: 32, tasks: 3}
      copies of an example: {copies: {example: 40}}
      copies in the pile: {copies: {query: 75}}
      code book alone: &book {names: true, shots: 0, tasks: 4, corpora: &short [dmoz, banking77, clinc150, stackoverflow, huffpost]}
      code book with strays: {<<: *book, strays: 0.3}
      names and 2 examples: &named {<<: *book, shots: 2}
      names with strays: {<<: *named, strays: 0.3}
      tone: {corpora: [tweeteval], tasks: 32}
      SIB-200: &sib {corpora: [sib200], tasks: 32}
      SIB-200 with strays: {<<: *sib, classes: 5, strays: 0.3}
      # Its test split alone has enough documents for only a few classes.
      xSID: &xsid {corpora: [xsid], every_split: true, tasks: 30}
      xSID with strays: {<<: *xsid, classes: 5, strays: 0.3}

  # With class names: the first of the tasks above. The long texts cost more.
  names:
    tasks: {default: 10, newsgroups: 4, reuters: 4, sector: 4}
    holdout_tasks: 3

  several_labels:
    corpora: [nlupp, goemotions]
    labelled: [50, 200]
    queries: 300
    tasks: {test: 8, holdout: 1}

  # Tasks take a corpus's groups in turn, and TweetEval has four.
  tone:
    corpora: [tweeteval, goemotions]
    shots: [2, 8, 32]
    tasks: {default: 32, goemotions: 4}
    holdout_tasks: {default: 12, goemotions: 2}

  # Others' accuracy (%) at those shots, from the README of github.com/jianguoz/Few-Shot-Intent-Detection.
  published:
    shots: [5, 10]
    figures:
      RoBERTa + classifier:
        source: https://www.aclweb.org/anthology/2020.emnlp-main.411/
        banking77: [74.04, 84.27]
        clinc150: [87.99, 91.55]
      USE + ConveRT:
        source: https://www.aclweb.org/anthology/2020.nlp4convai-1.5/
        banking77: [77.75, 85.19]
        clinc150: [90.49, 93.26]
      ICDA:
        source: https://arxiv.org/abs/2302.05096
        banking77: [84.01, 89.79]
        clinc150: [92.62, 94.84]

  # The rest serves the opt-in targets.
  short_corpora: *short
  languages:
    corpora: [sib200, xsid]
    shots: [2, 8]
    tasks: {default: 30, sib200: 4}  # SIB-200's are for each language
    holdout_tasks: {default: 10, sib200: 1}
  distil:
    corpora: *short
    shots: [2, 8]
    pile: {default: 2000, banking77: 450, clinc150: 450}  # their classes have few texts
    tasks: {default: 4, banking77: 6, clinc150: 6}
  heavy_python: .venv-heavy/bin/python
  encoder: sentence-transformers/all-MiniLM-L6-v2
  encoder_tasks: {default: 15, newsgroups: 4, reuters: 4, sector: 4}
  # For accuracy runs only. Turn it off on a CPU without bfloat16 instructions, where it is slower.
  bfloat16: true
  setfit:
    shots: 2
    tasks: {default: 8, newsgroups: 3, reuters: 3, sector: 3}
  fasttext_holdout_tasks: 4
  # Each ablation trains a g, so only one fold takes part.
  ablation_fold: fold-1
  ablation_tasks: {corpus: 6, languages: 8}
  timed_corpora: [banking77, clinc150, stackoverflow, huffpost]

  # Against the SVMs, where the grid does not reach. `tasks` goes with `shots`.
  traps:
    ten classes: {classes: 10, shots: [1, 32, 128], tasks: [8, 2, 1]}
    two classes: {classes: 2, shots: [1, 128], tasks: [16, 3]}
    two classes beside 20: {classes: 2, shots: [1], beside: 20, tasks: [16]}
    ten classes beside 20: {classes: 10, shots: [1], beside: 20, tasks: [6]}
    one of two is 80%: {classes: 2, shots: [2], share: 0.8, tasks: [16]}
    one of ten is 80%: {classes: 10, shots: [2], share: 0.8, tasks: [8]}
