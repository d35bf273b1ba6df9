"""The one kind of error that users are meant to read."""

import logging

log = logging.getLogger("lectern")
log.addHandler(logging.NullHandler())  # the command line says its one line, and no more


class LecternError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


def explain(error: BaseException) -> str:
    """Word any error as one line for the user. One that nobody expected also goes to the log."""
    if isinstance(error, LecternError):
        message = str(error)
    elif isinstance(error, MemoryError):
        message = "There is not enough memory for this. Use a smaller file or smaller settings."
    else:
        log.error("Lectern could not do that.", exc_info=error)
        message = f"Lectern could not do that ({type(error).__name__}: {error!s:.100})."
        if any(isinstance(each, logging.FileHandler) for each in log.handlers):
            message += " Help → Open the log has the details."
    return " ".join(message.split())
