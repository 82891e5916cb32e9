"""The version of a saved port's layout, kept in its `config.json`."""

from adversarial_nli.errors import ModelError

FORMAT_VERSION = 1


def check_format(version: int) -> None:
    """Refuse a port that a later release saved."""
    if version > FORMAT_VERSION:
        raise ModelError(
            f"this port was saved in format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}: upgrade adversarial-nli"
        )
