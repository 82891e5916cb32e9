"""The failures that a user can mend. Each message is one line and names the bad value."""


class AdversarialNLIError(Exception):
    """Base class. The command line prints the message alone and exits non-zero."""


class UsageError(AdversarialNLIError, ValueError):
    """An argument is unknown, out of range, or at odds with another."""


class SourceError(AdversarialNLIError):
    """An upstream file or resource is missing, unreachable or damaged."""


class InputError(AdversarialNLIError, ValueError):
    """A user's own file or run folder cannot be read without guessing."""


class ModelError(AdversarialNLIError):
    """A model cannot be loaded, or its output cannot be trusted."""


def check_format(what: object, found: int, newest: int, error: type[AdversarialNLIError]) -> None:
    """Refuse a file that a later release wrote."""
    if found > newest:
        cause = f"has format version {found}, and this release reads up to {newest}"
        raise error(f"{what} {cause}: upgrade adversarial-nli")
