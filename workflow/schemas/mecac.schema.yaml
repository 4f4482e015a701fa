$schema: "https://json-schema.org/draft/2020-12/schema"
description: Settings of the MECAC experiment
type: object
required: [mecac]
properties:
  mecac:
    type: object
    additionalProperties: false
    required:
      [pairs, hard_pairs, disjoint_pairs, disjoint_topic_size, splits, shares, few_documents,
       criteria, timing]
    properties:
      pairs:
        type: array
        minItems: 1
        uniqueItems: true
        items: &pair {type: array, minItems: 2, maxItems: 2, uniqueItems: true, items: {type: string}}
      hard_pairs: {type: array, uniqueItems: true, items: *pair}
      disjoint_pairs: {type: integer, minimum: 1}
      disjoint_topic_size: {type: integer, minimum: 3}
      splits: {type: integer, minimum: 2}
      shares:
        type: object
        additionalProperties: false
        required: [validation, test]
        properties:
          validation: {type: number, exclusiveMinimum: 0, maximum: 0.4}
          test: {type: number, exclusiveMinimum: 0, maximum: 0.5}
      few_documents:
        oneOf:
          - &size {type: integer, minimum: 2, multipleOf: 2}
          - {type: array, minItems: 1, uniqueItems: true, items: *size}
      criteria:
        type: object
        required: [gain, alpha, seconds]
        propertyNames: {enum: [gain, alpha, seconds]}
        additionalProperties: {type: number, exclusiveMinimum: 0}
      timing:
        type: object
        additionalProperties: false
        required: [corpus, documents, cores, repeats]
        properties:
          corpus: {type: string}
          documents: {type: integer, minimum: 100}
          cores: {type: array, minItems: 2, uniqueItems: true, items: {type: integer, minimum: 1}}
          repeats: {type: integer, minimum: 2}
