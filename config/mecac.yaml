# The reproduction of MECAC. docs/mecac.md gives the reason for each choice.
mecac:
  # The paper's five data sets: Reuters articles that carry exactly one of the two topics.
  pairs:
    - [wheat, money-fx]
    - [sugar, interest]
    - [sugar, crude]
    - [interest, coffee]
    - [grain, crude]

  # Harder ones, each of two neighbouring topics.
  hard_pairs:
    - [money-fx, interest]
    - [money-fx, trade]
    - [wheat, corn]
    - [grain, oilseed]
    - [crude, nat-gas]

  # More pairs, which share no topic and no article. Topics are ranked by their single-topic
  # articles and paired in that order: the first with the second, the third with the fourth.
  disjoint_pairs: 12
  disjoint_topic_size: 400 # a larger topic is sampled down to this

  splits: 4 # random splits of each pair, for each seed
  # What is not for testing is the ample training set. One rival holds out the validation share
  # of its training set to choose a classifier.
  shares: {validation: 0.2, test: 0.25}
  few_documents: [20, 6] # the small training sets, half from each topic

  criteria:
    gain: 0.0204 # B1: the paper's relative gain, which the interval must reach
    alpha: 0.05 # B2
    seconds: 3 # B3: shorter training than this is not worth a second core

  # For the opt-in target time_mecac.
  timing: {corpus: newsgroups, documents: 3000, cores: [1, 2], repeats: 4}
