"""Sizes past which input is refused."""

MAX_DOCUMENT_BYTES = 10_000_000
MAX_CLASSES = 1_000
MAX_GROUPS = 1_000  # to count by
MAX_BARS = 400  # in a chart of counts
MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook is read whole
MAX_JSON_ARRAY_BYTES = 500_000_000  # it is read whole too
MAX_JSON_DEPTH = 100
