mecac:
  # The paper's five data sets: Reuters articles that carry exactly one of the two topics.
  pairs:
    - [wheat, money-fx]
    - [sugar, interest]
    - [sugar, crude]
    - [interest, coffee]
    - [grain, crude]

  # More pairs, which share no topic and no article. Topics are ranked by their single-topic
  # articles and paired in that order: the first with the second, the third with the fourth.
  disjoint_pairs: 12
  disjoint_topic_size: 400 # a larger topic is sampled down to this

  splits: 20 # random splits of each pair
  shares: {validation: 0.15, test: 0.25} # the rest is the ample training set
  few_documents: 20 # the small training set, half from each topic

  timing: {cores: [1, 2], repeats: 4} # for the opt-in target time_mecac
