"""Bounds on what is read, far above any real record, so that a wrong file fails quickly."""

LINE_LENGTH = 50_000
COMMENT_LINES = 1_000
GAME_TURNS = 5_000
GAME_LINES = 20_000
GAME_LENGTH = 2_000_000
SHEET_CELLS = 5_000_000
EMPTY_CELLS = 1_000_000
WORKBOOK_UNPACKED_BYTES = 200 * 2**20
