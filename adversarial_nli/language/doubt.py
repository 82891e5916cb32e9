"""How deep analysis gives up on a sentence."""


class Doubt(Exception):
    """The sentence cannot be read safely. `read_clauses` turns this into a `Skip`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
