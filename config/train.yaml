# Training the default g. The model `all` learns from every corpus, your own too.
train:
  corpora:
    [newsgroups, reuters, sector, dmoz, banking77, clinc150, stackoverflow, huffpost, sib200,
     xsid, tweeteval, goemotions, nlupp]
  learning: {steps: 4200, rate: 0.01, decay: 0.006}
  # The opt-in training of what g does with an encoder. `ship` needs it.
  encoder_learning: {steps: 700, rate: 0.015, decay: 0.3}

  # The labels that teach each tone. A side that is not listed is all the other labels.
  tones:
    corpora: [tweeteval, goemotions]
    polarity:
      for: [positive, admiration, amusement, approval, excitement, gratitude, joy, love, optimism, pride, relief]
      against: [negative, anger, annoyance, disappointment, disapproval, disgust, embarrassment, fear, grief, sadness]
    feeling: {against: [neutral]}
    anger: {for: [anger, annoyance, disgust, offensive]}
    sadness: {for: [sadness, disappointment, grief, remorse]}
    joy: {for: [joy, amusement, excitement]}

  # What each g of the evaluation never sees. Of SIB-200, that is some languages and half the ids.
  folds:
    fold-1:
      corpora: [newsgroups, banking77, huffpost, nlupp]
      languages: [arb_Arab, deu_Latn, tha_Thai, zho_Hans]
      test_ids: even
    fold-2:
      corpora: [reuters, clinc150, dmoz, goemotions]
      languages: [hin_Deva, jpn_Jpan, rus_Cyrl, tur_Latn]
      test_ids: odd
    fold-3:
      corpora: [sector, stackoverflow, tweeteval, xsid]

  # For the opt-in ablation table: g is trained again without each of these parts, in fewer steps.
  ablations: [nothing, vectors, words, ngrams, tone, statistics, near-words, graph, self-training]
  ablation_steps: 200
