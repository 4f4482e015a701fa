$schema: "https://json-schema.org/draft/2020-12/schema"
description: The reproduction of Do and Ng
type: object
required: [paper]
properties:
  paper:
    type: object
    additionalProperties: false
    required: [corpora, classes, queries, table1, table2, curves, g_grid, baseline_grid]
    properties:
      corpora: {type: array, items: &name {type: string, pattern: '^[\w-]+$'}, minItems: 2, uniqueItems: true}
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
      variants: {type: object}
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
