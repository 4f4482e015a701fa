$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of config/config.yaml and config/sources.yaml.
type: object
additionalProperties: false
required:
  [seed, repeats, results_dir, data_dir, mirror, download_retries, corpora, own_corpora, smallest_class,
   splits, sources]
properties:
  seed: {type: integer, minimum: 0}
  repeats: {type: integer, minimum: 1}
  target: {enum: [all, papers]}
  results_dir: {type: string, minLength: 1}
  data_dir: {type: string, minLength: 1}
  mirror: {type: [string, "null"]}
  download_retries: {type: integer, minimum: 0}
  corpora:
    type: array
    uniqueItems: true
    items: {type: string}
  own_corpora:
    type: [object, "null"]
    # A name becomes part of file names and wildcards.
    propertyNames: {type: string, pattern: "^[A-Za-z][A-Za-z0-9_-]*$"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [path]
      properties:
        path: {type: string, minLength: 1}
        text: {type: [string, array], items: {type: string}, minItems: 1}
        label: {type: string}
        sheet: {type: string}
        encoding: {type: string}
  smallest_class:
    type: object
    required: [default]
    additionalProperties: {type: integer, minimum: 2}
  splits:
    type: object
    additionalProperties: false
    required: [shares, smallest_class]
    properties:
      shares:
        type: object
        required: [train, holdout, test]
        propertyNames: {enum: [train, holdout, test]}
        additionalProperties: {type: number, exclusiveMinimum: 0}
      smallest_class: {type: integer, minimum: 3}
  sources:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [url]
      oneOf: [required: [files], required: [archive]]
      properties:
        url: {type: string, pattern: "^https?://"}
        files:
          type: object
          minProperties: 1
          additionalProperties: &sha256 {type: string, pattern: "^[0-9a-f]{64}$"}
        archive:
          type: object
          additionalProperties: false
          required: [root, content_sha256]
          properties: {root: {type: string}, content_sha256: *sha256}
        publisher:
          type: object
          additionalProperties: false
          required: [url, sha256]
          properties: {url: {type: string, pattern: "^https?://"}, sha256: *sha256}
patternProperties:
  # Each experiment checks its own settings, against the schema of its name.
  "^(paper|mecac|train|fewshot|experiments|methods)$": {type: object}
