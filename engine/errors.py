"""The one kind of error that users are meant to read."""


class LecternError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


def explain(error: Exception) -> str:
    """Word any error as one line for the user."""
    if isinstance(error, LecternError):
        message = str(error)
    elif isinstance(error, MemoryError):
        message = "There is not enough memory for this. Use a smaller file or smaller settings."
    else:
        message = f"Lectern could not do that ({type(error).__name__}: {error})."
    return " ".join(message.split())
