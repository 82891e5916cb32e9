"""How a rule gives up on a sentence or an edit."""


class Doubt(Exception):
    """It cannot be read or edited safely. The `reason` names the rule, and is counted as a skip."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Unread(Doubt):
    """The parse offers nothing to edit or to word, so a better parser may read it otherwise."""


class NoMainVerb(Doubt):
    """The parse has no verb at its root, which says less of a sentence than any other doubt."""
