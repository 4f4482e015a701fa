"""Sizes past which input is refused."""

MAX_DOCUMENT_BYTES = 10_000_000
MAX_CLASSES = 1_000
MAX_WORKBOOK_BYTES = 1_000_000_000  # unpacked; a workbook is read whole
