"""How figures and users' text are written, the same in the terminal and on the page."""

from collections.abc import Iterable
from decimal import Decimal

from adversarial_nli.evaluation.results import Interval


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def span(interval: Interval | None) -> str:
    return f"[{100 * interval[0]:.1f}, {100 * interval[1]:.1f}]" if interval else ""


def points(difference: float | None) -> str:
    """A difference of two shares, in percentage points."""
    return "-" if difference is None else f"{100 * difference:+.1f}"


def decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def typed(number: float) -> str:
    """In full and with no exponent, so that typing it gives the same number."""
    return f"{Decimal(repr(number)).normalize():f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def printable(text: str) -> str:
    """`text` with the characters that a terminal would obey written out as escapes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
