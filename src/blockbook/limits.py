"""Bounds on input, each far above real use."""

FILE_BYTES = 32 * 2**20
VIDEO_BYTES = 100 * 2**20  # GitHub takes no larger file.
YAML_BYTES = 2 * 2**20
BLOCKS = 10_000
BLOCK_CHARACTERS = 100_000
FORMULA_CHARACTERS = 10_000
DRAFT_LINES = 200_000
NESTING = 100
NAME_BYTES = 200
