$schema: "https://json-schema.org/draft/2020-12/schema"
description: Training the default g
type: object
required: [train]
properties:
  train:
    type: object
    additionalProperties: false
    required: [learning, folds, ablations, ablation_steps]
    properties:
      learning:
        type: object
        additionalProperties: false
        required: [steps, rate, decay]
        properties:
          steps: &count {type: integer, minimum: 1}
          rate: {type: number, exclusiveMinimum: 0}
          decay: {type: number, minimum: 0}
      folds:
        type: object
        minProperties: 1
        additionalProperties:
          type: object
          additionalProperties: false
          required: [corpora]
          dependentRequired: {languages: [test_ids]}
          properties:
            corpora: &names {type: array, items: {type: string}, uniqueItems: true}
            languages: *names
            test_ids: {enum: [even, odd]}
      ablations:
        type: array
        items: {enum: [nothing, vectors, words, ngrams, statistics, near-words, graph, self-training]}
      ablation_steps: *count
