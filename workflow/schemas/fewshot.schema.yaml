$schema: "https://json-schema.org/draft/2020-12/schema"
description: The default g against its peers
type: object
required: [fewshot]
properties:
  fewshot:
    type: object
    additionalProperties: false
    required: [leave_out, shots, classes, queries, tasks, tasks_a_language, bao, heavy_python, encoder,
      bfloat16, setfit, fasttext_holdout_tasks, ablation_tasks, timed_corpora, traps, grid, names,
      several_labels, short_corpora, encoder_tasks, ablation_fold, tone, published, languages, distil]
    properties:
      leave_out: {type: array, items: {type: string}}
      queries: &count {type: integer, minimum: 1}
      classes: &classes {type: integer, minimum: 2}
      shots: &shots {type: array, items: *count, minItems: 1, uniqueItems: true}
      tasks: &tasks
        type: object
        additionalProperties: false
        required: [test, holdout, pile]
        properties: {test: *count, holdout: *count, pile: *count}
      tasks_a_language: *tasks
      bao:
        type: object
        additionalProperties: false
        required: [tasks, classes, queries, shots, labels]
        properties:
          tasks: *count
          classes: *classes
          queries: *count
          shots: *shots
          labels: &names {type: array, items: {type: string}, minItems: 1, uniqueItems: true}
      grid:
        type: object
        additionalProperties: false
        required: [middle, cases]
        properties:
          middle: &case
            type: object
            additionalProperties: false
            properties:
              corpora: *names
              classes: *classes
              shots: {type: integer, minimum: 0}
              queries: *count
              tasks: *count
              strays: &share {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
              near: {type: boolean}
              every_split: {type: boolean}
              names: {type: boolean}
              rare: *share
              labels: {type: array, items: {type: string}, minItems: 2, maxItems: 2}
              copies:
                type: object
                additionalProperties: false
                properties: {example: *count, query: *count}
          cases: {type: object, additionalProperties: *case}
      names:
        type: object
        additionalProperties: false
        required: [tasks, holdout_tasks]
        properties:
          tasks: &by-corpus {type: object, required: [default], additionalProperties: *count}
          holdout_tasks: *count
      several_labels:
        type: object
        additionalProperties: false
        required: [corpora, labelled, queries, tasks]
        properties:
          corpora: *names
          labelled: *shots
          queries: *count
          tasks: {type: object, additionalProperties: false, properties: {test: *count, holdout: *count}}
      tone: &experiment
        type: object
        additionalProperties: false
        required: [corpora, shots, tasks]
        properties: {corpora: *names, shots: *shots, tasks: *by-corpus, holdout_tasks: *by-corpus, pile: *by-corpus}
      languages: *experiment
      distil: *experiment
      published:
        type: object
        additionalProperties: false
        required: [shots, figures]
        properties: {shots: *shots, figures: {type: object}}
      short_corpora: *names
      encoder_tasks: *by-corpus
      ablation_fold: {type: string}
      heavy_python: {type: string}
      encoder: {type: string}
      bfloat16: {type: boolean}
      setfit:
        type: object
        additionalProperties: false
        required: [shots, tasks]
        properties:
          shots: *count
          tasks: *by-corpus
      fasttext_holdout_tasks: *count
      ablation_tasks:
        type: object
        additionalProperties: false
        required: [corpus, languages]
        properties: {corpus: *count, languages: *count}
      timed_corpora: *names
      traps:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          required: [classes, shots, tasks]
          properties:
            classes: *classes
            shots: *shots
            tasks: {type: array, items: *count}
            beside: *count
            share: *share
