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

  # The rest serves the opt-in targets.
  heavy_python: .venv-heavy/bin/python
  encoder: sentence-transformers/all-MiniLM-L6-v2
  # For accuracy runs only. Turn it off on a CPU without bfloat16 instructions, where it is slower.
  bfloat16: true
  setfit:
    shots: 2
    tasks: {default: 8, newsgroups: 3, reuters: 3, sector: 3}
  fasttext_holdout_tasks: 4
  ablation_tasks: {corpus: 12, languages: 24}
  timed_corpora: [banking77, clinc150, stackoverflow, huffpost]

  # The no-trap grid. `tasks` goes with `shots`. A corpus with fewer classes gives all that it has.
  traps:
    ten classes: {classes: 10, shots: [1, 2, 4, 8, 16, 32, 64, 128], tasks: [8, 8, 6, 6, 5, 4, 3, 3]}
    two classes: {classes: 2, shots: [1, 8, 128], tasks: [24, 12, 6]}
    all classes: {classes: 150, shots: [1, 8, 128], tasks: [3, 2, 1]}
    two classes beside 20: {classes: 2, shots: [1], beside: 20, tasks: [24]}
    ten classes beside 20: {classes: 10, shots: [1], beside: 20, tasks: [8]}
    one of two is 80%: {classes: 2, shots: [2, 8], share: 0.8, tasks: [16, 8]}
    one of ten is 80%: {classes: 10, shots: [2, 8], share: 0.8, tasks: [12, 8]}
    a third off topic: {classes: 10, shots: [2, 8], off_topic: true, tasks: [8, 8]}
