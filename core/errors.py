"""The mistakes that a user can make. Each message names the file or name, and the cause."""


class TouchlineError(Exception):
    """Base of every error that is shown as a message, without a traceback."""


class DataError(TouchlineError):
    """A provider's folder or file is missing, damaged or unusable."""


class DownloadError(TouchlineError):
    """A publisher cannot be reached, or what it sends cannot be saved."""


class BoardError(TouchlineError):
    """A board is not valid."""


class UnknownNameError(TouchlineError):
    """No dataset, model, table or match has this name."""


class StoreError(TouchlineError):
    """Something cannot be saved, or what was saved cannot be opened."""


class MissingExtraError(TouchlineError):
    """The job needs the `train` extra."""
