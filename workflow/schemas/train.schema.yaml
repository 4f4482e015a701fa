$schema: "https://json-schema.org/draft/2020-12/schema"
description: Training the default g
type: object
required: [train]
properties:
  train:
    type: object
    additionalProperties: false
    required: [corpora, learning, encoder_learning, tones, folds, ablations, ablation_steps]
    properties:
      corpora: &names {type: array, items: {type: string}, uniqueItems: true}
      learning: &learning
        type: object
        additionalProperties: false
        required: [steps, rate, decay]
        properties:
          steps: &count {type: integer, minimum: 1}
          rate: {type: number, exclusiveMinimum: 0}
          decay: {type: number, minimum: 0}
      encoder_learning: *learning
      tones:
        type: object
        required: [corpora, polarity, feeling, anger, sadness, joy]
        properties: {corpora: *names}
        additionalProperties:
          type: object
          minProperties: 1
          additionalProperties: false
          properties: {for: *names, against: *names}
      folds:
        type: object
        minProperties: 1
        additionalProperties:
          type: object
          additionalProperties: false
          required: [corpora]
          dependentRequired: {languages: [test_ids]}
          properties:
            corpora: *names
            languages: *names
            test_ids: {enum: [even, odd]}
      ablations:
        type: array
        items: {type: string, pattern: '^[\w-]+$'}
      ablation_steps: *count
