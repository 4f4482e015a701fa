$schema: "https://json-schema.org/draft/2020-12/schema"
description: The experiments and methods of the harness
type: object
required: [experiments, methods]
properties:
  experiments:
    type: object
    propertyNames: {pattern: '^\w+$'}
    additionalProperties:
      type: object
      additionalProperties: false
      anyOf: [required: [like], required: [corpora, sampler, measures]]
      properties:
        like: &text {type: string}
        corpora: &list {type: [array, string]}
        documents: *text
        seeds: *list
        sampler: &function {type: string, pattern: '^[\w.]+:\w+$'}
        with: {type: object}
        measures: {type: object, minProperties: 1, additionalProperties: *function}
        python: *text
        table: *text
        compare:
          type: object
          additionalProperties: false
          required: [table]
          properties: {table: *text, suite: *text, beside: {type: array, items: *text}}
  methods:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [call, in]
      properties:
        call: *function
        in: &names {type: array, items: *text}
        with: {type: object}
        grid: {type: [object, array]}
        kinds: *names
        voters: *names
        job: *text
