"""The most that is read from one file. Each is far above what real use needs."""

# A match's events are about 4 MB and its frames 10 MB. A Wyscout season's events are 190 MB.
PROVIDER_FILE_BYTES = 1_000_000_000
MATCH_FILE_BYTES = 100_000_000
# A season of 380 matches is about 5 GB, and 400 MB zipped.
ZIP_BYTES = 2_000_000_000
UNPACKED_BYTES = 30_000_000_000
ZIP_ENTRIES = 100_000
BOARD_FILE_BYTES = 50_000_000
CSV_BYTES = 10_000_000


def too_large(name: object, limit: int) -> str:
    return f"{name}: larger than the limit of {limit // 10**6:,} MB"
