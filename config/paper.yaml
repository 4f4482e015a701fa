# The reproduction of Do and Ng (2005). docs/do-ng.md gives the reason for each choice.
paper:
  # The claims are judged on these. Figure 1 shows the first.
  corpora: [yahoo, newsgroups, reuters, sector]
  # These join the tables and the mixed g, but no verdict. Your own corpora are only tested on.
  beside: [dmoz]
  classes: 10
  queries: 5 # for each class of a holdout or test task; a training task has one in all

  # Every number of tasks is for each seed.
  table1:
    corpus: yahoo
    categories: [Arts, Education, Reference, Science]
    shots: [2]
    tasks: {train: 450, holdout: 24, test: 64}
  listings: # Table 1 again, on short texts
    corpus: dmoz
    categories: [Computers, Health, Science, Sports]
  table2:
    shots: [2]
    tasks: {train: 480, holdout: 24, test: 96}
  # For each point of a curve. The training and holdout tasks also make the mixed g.
  curves:
    shots: [1, 2, 5, 10, 20]
    tasks: {train: 48, holdout: 6, test: 10}
  # Transfer between documents that are cut or joined to so many words.
  lengths:
    corpora: [dmoz, newsgroups]
    words: [20, 80, 320]
    tasks: {train: 480, holdout: 12, test: 24}

  # Trained for Table 2. The other experiments have the first alone.
  variants:
    g: {}
    g (hinge): {loss: hinge}
    g (linear): {linear: true}
    g (linear, hinge): {linear: true, loss: hinge}

  # The holdout chooses among these. A tie goes to the earlier value.
  g_grid:
    gamma: [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3]
    softmax: [10000, 1000, 100, 10, 1, 0.1, 0.01, 0.001, 0.0001, 0.00001] # C weighs the penalty
    hinge: [0.000001, 0.00001, 0.0001, 0.001, 0.01, 0.1, 1, 10] # C weighs the errors
  baseline_grid:
    c: [0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000, 10000]
    smoothing: [10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.001, 0.0001]

  # A case (a category, a corpus, or a pair of corpora) meets a claim when each of `methods` has a
  # better mean than each of `against`, or is no more than `margin` behind. The claim replicates
  # when that `share` of its cases meet it, and so do the means over all of them; and in part when
  # only one of the two is so.
  claims:
    A1: {experiment: table1, methods: [g], share: 0.9375, against: &baselines [naive Bayes, TFIDF, softmax, 1VA-SVM, MC-SVM]}
    A2: {experiment: table2, methods: [g], share: 0.75, against: *baselines}
    A3a: {experiment: curves, shots: 10, methods: [softmax, MC-SVM], share: 1, against: [naive Bayes, TFIDF]}
    A3b: {experiment: curves, shots: 10, methods: [g], share: 1, against: [softmax, MC-SVM], margin: 0.02}
    A4: {experiment: table2, methods: [g (hinge)], share: 0.75, against: *baselines}
  # The strict test asks for a whole 95% interval, with these baselines in place of the paper's.
  strict: {naive Bayes: tuned naive Bayes}

  # What the paper leaves open. The claims are judged again under each, on the first `repeats` seeds.
  sensitivity:
    repeats: 1
    choices:
      class-reading: {reading: class}
      higher-floors: {floors: [0.00001, 0.01]}
      lower-floors: {floors: [0.00000001, 0.00001]}
      # Unscaled, the log share of words spreads over four times as far, so γ stops sooner.
      unstandardised: {standardise: false, gamma: [0.0001, 0.001, 0.01, 0.03, 0.1, 0.3]}
