# Every experiment and method of the harness. docs/architecture.md explains the keys.
# "$a.b" is that setting of another file, or its value for the corpus if it has a "default".
# Other "$names" are FACTS in workflow/rules/.
experiments:
  table1: &do-ng
    corpora: [$paper.table1.corpus]
    seeds: $seeds
    sampler: do_ng.sampling:unseen_categories
    with:
      <<: &shape {classes: $paper.classes, queries: $paper.queries}
      categories: $paper.table1.categories
      shots: $paper.table1.shots
      tasks: $paper.table1.tasks
    measures: {accuracy: harness.measures:accuracy_sharing_ties}
  listings:
    like: table1
    corpora: [$paper.listings.corpus]
    with: {categories: $paper.listings.categories}
  table2:
    <<: *do-ng
    corpora: $do_ng_corpora
    sampler: do_ng.sampling:whole_corpus
    with: {<<: *shape, stream: table2, shots: $paper.table2.shots, tasks: $paper.table2.tasks}
  curves:
    like: table2
    with: {stream: curves, shots: $paper.curves.shots, tasks: $paper.curves.tasks}
  lengths:
    <<: *do-ng
    corpora: $paper.lengths.corpora
    documents: resized
    sampler: do_ng.sampling:each_length
    with: {<<: *shape, shots: $paper.table2.shots, tasks: $paper.lengths.tasks}

  peers:
    corpora: $peer_corpora
    sampler: default_g.sampling:uneven
    with:
      shots: $fewshot.shots
      classes: $fewshot.classes
      queries: $fewshot.queries
      tasks: $task_counts
      test_parity: $test_parity
      bao: $bao
    measures:
      <<: &accuracy {accuracy: harness.measures:accuracy}
      probability_bins: harness.measures:probability_bins
      bins: harness.measures:confidence_bins
  grid:
    corpora: $grid_corpora
    sampler: default_g.grid:sample
    with: {middle: $fewshot.grid.middle, cases: $fewshot.grid.cases, test_parity: $test_parity}
    measures:
      <<: *accuracy
      classes: harness.measures:classes
      stray_share: harness.measures:stray_share
      bins: harness.measures:confidence_bins
      first_class: harness.measures:first_class
      auc_confidence: harness.measures:strays_by_confidence
      auc_probability: harness.measures:strays_by_probability
  names:
    like: peers
    corpora: $untranslated_corpora
    sampler: default_g.sampling:named
    with:
      kinds: [test, holdout]
      bao: null
      tasks: {test: $fewshot.names.tasks, holdout: $fewshot.names.holdout_tasks}
    measures: *accuracy
    compare: {table: fewshot_names, beside: [peers.ours]}
  several:
    corpora: $several_corpora
    sampler: default_g.sampling:several_labels
    with:
      labelled: $fewshot.several_labels.labelled
      queries: $fewshot.several_labels.queries
      tasks: $fewshot.several_labels.tasks
    measures:
      micro_f1: harness.measures:micro_f1
      probability_bins: harness.measures:probability_bins
      bins: harness.measures:confidence_bins
    compare: {table: fewshot_several}
  tone:
    like: names
    corpora: $fewshot.tone.corpora
    sampler: default_g.sampling:uneven
    with:
      shots: $fewshot.tone.shots
      tasks: {test: $fewshot.tone.tasks, holdout: $fewshot.tone.holdout_tasks}
    compare: {table: fewshot_tone, suite: tone}
  published:
    corpora: [intent_splits]
    sampler: default_g.sampling:published
    with: {shots: $fewshot.published.shots}
    measures: *accuracy
    compare: {table: fewshot_published, suite: published}

  # The rest are opt-in. They draw the same tasks as those above, or the first of them.
  encoder:
    like: peers
    corpora: $untranslated_corpora
    python: $encoder_python
    with: {kinds: [test], bao: null, most: $fewshot.encoder_tasks}
    measures: *accuracy
  encoder_names:
    like: names
    corpora: $fewshot.short_corpora
    python: $encoder_python
    compare: {table: opt_in/encoder_names, beside: [peers.ours, names]}
  encoder_several:
    like: several
    python: $encoder_python
    measures: {micro_f1: harness.measures:micro_f1}
    compare: {table: opt_in/encoder_several, beside: [several]}
  encoder_tone:
    like: tone
    python: $encoder_python
    compare: {table: opt_in/encoder_tone, suite: tone, beside: [tone]}
  encoder_published:
    like: published
    python: $encoder_python
    compare: {table: opt_in/encoder_published, suite: published, beside: [published]}
  mpnet: {like: published, compare: {table: opt_in/mpnet_published, suite: published}}
  languages:
    like: tone
    corpora: $fewshot.languages.corpora
    python: $encoder_python
    with:
      shots: $fewshot.languages.shots
      tasks: {test: $fewshot.languages.tasks, holdout: $fewshot.languages.holdout_tasks}
    compare: {table: opt_in/encoder_languages}
  distil:
    like: encoder
    corpora: $fewshot.distil.corpora
    with:
      kinds: [pile]
      shots: $fewshot.distil.shots
      pile: $fewshot.distil.pile
      tasks: {pile: $fewshot.distil.tasks}
      most: null
    compare: {table: opt_in/encoder_distil}
  minilm: {like: encoder, corpora: $peer_corpora, with: {kinds: [test, holdout], most: null}}
  fasttext:
    like: minilm
    corpora: $untranslated_corpora
    python: $fewshot.heavy_python
    with: {tasks: {test: $fewshot.tasks.test, holdout: $fewshot.fasttext_holdout_tasks}}
  setfit:
    like: fasttext
    with: {kinds: [test], shots: [$fewshot.setfit.shots], tasks: {test: $fewshot.setfit.tasks}}
  ablations:
    like: peers
    corpora: $ablation_corpora
    with: {kinds: [test], bao: null, most: $ablation_tasks, test_parity: $ablation_parity}
    measures: *accuracy
  times:
    like: peers
    corpora: $fewshot.timed_corpora
    with: {kinds: [test], bao: null, shots: [$fewshot.setfit.shots], most: 1}
  slow_times: {like: times, python: $fewshot.heavy_python}
  traps:
    corpora: $fewshot.short_corpora
    sampler: default_g.sampling:traps
    with: {cases: $fewshot.traps, queries: $fewshot.queries, test_parity: $test_parity}
    measures: {accuracy: harness.measures:accuracy, classes: harness.measures:classes}

# In a grid, a tie on the holdout goes to the earlier value.
methods:
  trained g: {job: g, call: do_ng.learned:learned, with: {models: $trained_g}, in: [table1, listings, table2]}
  g of any length: {job: g, call: do_ng.learned:learned, with: {models: $trained_g, any_case: true}, in: [lengths]}
  mixed g: {job: g, call: do_ng.learned:mixed, with: {models: $mixed_g}, in: [table2, curves]}
  naive Bayes:
    <<: &rival {job: rivals, call: do_ng.rivals:estimator, in: [table1, listings, table2, curves, lengths]}
    call: do_ng.rivals:naive_bayes
    with: {smoothing: 1}
  TFIDF: {<<: *rival, call: do_ng.rivals:tfidf}
  softmax:
    <<: *rival
    call: do_ng.rivals:softmax
    grid: &costs {C: $paper.baseline_grid.c}
  1VA-SVM:
    <<: *rival
    with:
      <<: &svm {model: sklearn.svm.LinearSVC, span: true, dual: true, max_iter: 20000, random_state: 0}
      fit_intercept: false
    grid: *costs
  MC-SVM: {<<: *rival, with: {<<: *svm, fit_intercept: false, multi_class: crammer_singer}, grid: *costs}
  tuned naive Bayes: {<<: *rival, call: do_ng.rivals:naive_bayes, grid: {smoothing: $paper.baseline_grid.smoothing}}
  TF-IDF + SVM: {<<: *rival, with: {<<: *svm, weighted: true}, grid: *costs}
  complement NB:
    <<: *rival
    with: {model: sklearn.naive_bayes.ComplementNB, weighted: true}
    grid: {alpha: $paper.baseline_grid.smoothing}

  word TF-IDF + SVM:
    <<: &peer {job: peers, in: [peers, times]}
    call: default_g.peers.svm:svm
    grid: {terms: [words, content words], log: [true, false], c: [1, 0.1, 10]}
  character TF-IDF + SVM:
    <<: *peer
    call: default_g.peers.svm:svm
    grid:
      - {terms: [2-5-grams], log: [true, false], c: [1, 0.1, 10]}
      - {terms: [1-5-grams], log: [true], c: [1, 0.1, 10]}
    in: [peers, times, tone]
  fastText:
    call: default_g.peers.fasttext_peer:from_scratch
    grid: [{rate: [1.0, 3.0], grams: [true]}, {rate: [1.0], grams: [false]}]
    in: [fasttext, slow_times]
  the paper's g:
    call: harness.library:classifier
    with: {g: $do_ng_g}
    kinds: [test, bao]
    in: [peers, times]
  static vectors + LR:
    <<: *peer
    call: default_g.peers.dense:on_vectors
    grid: &regression {way: [regression], c: [10, 1, 100, 1000]}
  static vectors + self-training:
    <<: *peer
    call: default_g.peers.dense:on_vectors
    grid: &self-training
      - {way: [soft means], sharpness: [10, 20, 40], weight: [0.3, 1], centred: [true, false]}
      - {way: [LabelSpreading], gamma: [5, 10], alpha: [0.2, 0.8]}
      - {way: [SelfTrainingClassifier]}
    kinds: [test, pile]
  MECAC:
    <<: *peer
    call: default_g.peers.ensemble:mecac
    voters: [word TF-IDF + SVM, character TF-IDF + SVM, static vectors + LR, static vectors + self-training]
  MiniLM + LR: &minilm
    job: minilm
    call: default_g.peers.dense:on_vectors
    with: {encoder: $encoder}
    grid: *regression
    in: [minilm, times, encoder_tone, languages]
  MiniLM + self-training: {<<: *minilm, grid: *self-training, in: [minilm, times, encoder_tone]}
  multilingual MiniLM + LR: &multilingual {<<: *minilm, with: {encoder: multilingual}, in: [languages]}
  multilingual MiniLM + self-training: {<<: *multilingual, grid: *self-training}
  SetFit:
    call: default_g.peers.setfit_peer:fine_tuned
    with: {encoder: $fewshot.encoder, bfloat16: $bfloat16}
    in: [setfit, slow_times]

  ours: &ours
    job: ours
    call: harness.library:classifier
    with: {g: $unseen_g, labels: $labels}
    kinds: [test, pile, bao, strays, rare]
    in: [peers, times, traps, grid, tone]
  ours + separate pile: {<<: *ours, with: {g: $unseen_g, unlabelled: [pile]}, kinds: [pile], in: [peers, distil]}
  ours + unlabelled:
    <<: *ours
    with: {g: $unseen_g, labels: $labels, unlabelled: [query, pile]}
    kinds: [test, strays, rare]
    in: [peers, times, traps, grid, tone, languages]
  ours + encoder: {<<: *ours, with: &encoder {g: $unseen_encoder_g, encoder: $encoder}, in: [encoder, times]}
  ours + unlabelled + encoder:
    {<<: *ours, with: {<<: *encoder, unlabelled: [query]}, in: [encoder, times, encoder_tone, languages]}
  ours + unlabelled + multilingual encoder:
    {<<: *ours, with: {<<: *encoder, encoder: multilingual, unlabelled: [query]}, in: [languages]}
  ours + separate pile + encoder: {<<: *ours, with: &teacher {<<: *encoder, unlabelled: [pile]}, in: [distil]}
  ours + separate pile + distilled: {<<: *ours, with: {<<: *teacher, distil: true}, in: [distil]}

  nearest example: {job: ours, call: default_g.peers.dense:nearest_example, kinds: [strays], in: [grid]}

  ours + names: &named
    <<: *ours
    with: &names {g: $unseen_g, labels: names}
    kinds: [test, alone]
    in: [names, several, tone, published]
  ours + names + unlabelled: {<<: *named, with: {<<: *names, unlabelled: [query]}, in: [names, several, tone]}
  ours + meaningless names: &misnamed {<<: *ours, with: {g: $unseen_g, labels: meaningless}, in: [names]}
  ours + meaningless names + unlabelled:
    {<<: *misnamed, with: {g: $unseen_g, labels: meaningless, unlabelled: [query]}}
  ours + shuffled names: {<<: *misnamed, with: {g: $unseen_g, labels: shuffled}}
  ours + shuffled names + unlabelled:
    {<<: *misnamed, with: {g: $unseen_g, labels: shuffled, unlabelled: [query]}}
  ours + names + encoder:
    <<: *named
    with: &encoded {<<: *encoder, labels: names}
    in: [encoder_names, encoder_several, encoder_published]
  ours + names + unlabelled + encoder:
    {<<: *named, with: {<<: *encoded, unlabelled: [query]}, in: [encoder_names, encoder_several, encoder_tone]}
  ours + names + mpnet:
    {<<: *named, with: {<<: *encoded, encoder: &mpnet sentence-transformers/all-mpnet-base-v2}, job: both, in: [mpnet]}

  static vectors + nearest name: &nearest-name
    <<: &named-peer {job: peers, call: default_g.peers.named:on_vectors, in: [names]}
    grid: {way: [nearest]}
    kinds: [alone]
  static vectors + names + LR: {<<: *named-peer, grid: *regression}
  character TF-IDF + names + SVM:
    <<: *named-peer
    call: default_g.peers.named:on_terms
    grid: {terms: [2-5-grams, 1-5-grams], log: [true], c: [1, 0.1, 10]}
    kinds: [test, alone]
    in: [names, tone, published]
  MiniLM + nearest name: {<<: *nearest-name, with: {encoder: $encoder}, in: [encoder_names]}
  MiniLM + names + LR:
    {<<: *named-peer, with: {encoder: $encoder}, grid: *regression, in: [encoder_names, encoder_tone, encoder_published]}
  # In one job with ours, or both would encode the same texts at once.
  mpnet + names + LR: {<<: *named-peer, with: {encoder: *mpnet}, grid: *regression, job: both, in: [mpnet]}

  static vectors + LR at its best threshold: &one-against-all
    <<: *named-peer
    grid: {way: [regression], c: [100, 10, 1000], weights: [balanced, null], described: [true, false]}
    in: [several]
  character SVM at its best threshold:
    <<: *one-against-all
    call: default_g.peers.named:on_terms
    grid: {terms: [2-5-grams], log: [true], c: [10, 1, 100], weights: [balanced, null], described: [true, false]}
  MiniLM + LR at its best threshold: {<<: *one-against-all, with: {encoder: $encoder}, in: [encoder_several]}

  ablated: {call: default_g.ablations:ablated, with: {whole: $unseen_g, without: $ablated_g}, in: [ablations]}
  SVMs: {call: default_g.peers.svm:usual_and_tuned, with: {choices: $peer_choices}, in: [traps]}
