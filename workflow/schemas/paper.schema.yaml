$schema: "https://json-schema.org/draft/2020-12/schema"
description: The reproduction of Do and Ng
type: object
required: [paper]
properties:
  paper:
    type: object
    additionalProperties: false
    required: [corpora, beside, classes, queries, table1, listings, table2, curves, lengths,
      variants, g_grid, baseline_grid, claims, strict, sensitivity]
    properties:
      corpora: {type: array, items: &name {type: string, pattern: '^[\w-]+$'}, minItems: 2, uniqueItems: true}
      beside: &names {type: array, items: *name, uniqueItems: true}
      classes: {type: integer, minimum: 2}
      queries: &count {type: integer, minimum: 1}
      table2:
        type: object
        additionalProperties: false
        required: [shots, tasks]
        properties:
          shots: &one_size {type: array, items: *count, minItems: 1, maxItems: 1}
          tasks: &tasks
            type: object
            additionalProperties: false
            required: [train, holdout, test]
            properties: {train: *count, holdout: *count, test: {type: integer, minimum: 2}}
      table1:
        type: object
        additionalProperties: false
        required: [corpus, categories, shots, tasks]
        properties:
          corpus: *name
          categories: {type: array, items: *name, uniqueItems: true}
          shots: *one_size
          tasks: *tasks
      curves:
        type: object
        additionalProperties: false
        required: [shots, tasks]
        properties:
          shots: {type: array, items: *count, minItems: 1, uniqueItems: true}
          tasks: *tasks
      listings:
        type: object
        additionalProperties: false
        properties: {corpus: *name, categories: *names}
      lengths:
        type: object
        additionalProperties: false
        properties: {corpora: *names, words: {type: array, items: *count, minItems: 1}, tasks: *tasks}
      variants: &variants
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            loss: {enum: [softmax, hinge]}
            linear: {type: boolean}
            reading: {enum: [task, class]}
            floors: {type: array, items: {type: number, exclusiveMinimum: 0}, minItems: 2, maxItems: 2}
            standardise: {type: boolean}
            gamma: {type: array, items: {type: number, exclusiveMinimum: 0}, minItems: 1}
      claims:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          required: [experiment, methods, against, share]
          properties:
            experiment: {enum: [table1, listings, table2, curves]}
            methods: &methods {type: array, items: {type: string}, minItems: 1}
            against: *methods
            share: &fraction {type: number, minimum: 0, maximum: 1}
            margin: *fraction
            shots: *count
      strict: {type: object, additionalProperties: {type: string}}
      sensitivity:
        type: object
        additionalProperties: false
        properties: {repeats: *count, choices: *variants}
      g_grid:
        type: object
        additionalProperties: false
        required: [gamma, softmax, hinge]
        properties:
          # Past this, the finite basis has thousands of features.
          gamma: {type: array, items: {type: number, exclusiveMinimum: 0, maximum: 30}, minItems: 1}
          softmax: &values {type: array, items: {type: number, exclusiveMinimum: 0}, minItems: 1}
          hinge: *values
      baseline_grid:
        type: object
        additionalProperties: false
        required: [c, smoothing]
        properties: {c: *values, smoothing: *values}
