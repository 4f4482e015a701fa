# The reproduction of Do and Ng (2005). docs/do-ng.md gives the reason for each choice.
paper:
  # The claims are judged on these. Your own corpora join the tables, but not the verdicts.
  # Figure 1 shows the first.
  corpora: [dmoz, newsgroups, reuters, sector]
  classes: 10
  queries: 5 # for each class of a holdout or test task; a training task has one in all

  table1:
    corpus: dmoz
    categories: [Computers, Health, Science, Sports]
    shots: [2]
    tasks: {train: 450, holdout: 100, test: 200}
  table2:
    shots: [2]
    tasks: {train: 480, holdout: 100, test: 480}
  # Tasks for each point of a curve. The training and holdout tasks also make the mixed g.
  curves:
    shots: [1, 2, 5, 10, 20]
    tasks: {train: 96, holdout: 15, test: 50}

  variants:
    g: {}
    g (hinge): {loss: hinge}
    g (linear): {linear: true}
    g (linear, hinge): {linear: true, loss: hinge}
    g (class reading): {reading: class}
    g (hinge, class reading): {loss: hinge, reading: class}
    g (linear, class reading): {linear: true, reading: class}
    g (linear, hinge, class reading): {linear: true, loss: hinge, reading: class}

  # The holdout chooses among these. A tie goes to the earlier value.
  g_grid:
    gamma: [0.03, 0.1, 0.3, 1, 3]
    softmax: [1000, 100, 10, 1, 0.1, 0.01] # C weighs the penalty
    hinge: [0.0001, 0.001, 0.01, 0.1, 1, 10] # C weighs the errors
  baseline_grid:
    c: [0.001, 0.01, 0.1, 1, 10, 100]
    smoothing: [3, 1, 0.3, 0.1, 0.03, 0.01, 0.001]
