"""An invented life span, and the two ways to write it."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

# "The future" starts in the paper's year, so that the rows never depend on the day of a build.
REFERENCE_DATE = date(2018, 1, 1)
_BIRTHS = (date(800, 1, 1).toordinal(), date(2000, 1, 1).toordinal())
_DAYS_LIVED = (20 * 365, 95 * 365)
# Not `calendar.month_name`, which follows the locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


@dataclass(frozen=True, slots=True)
class LifeSpan:
    """A birth and, unless it lies in the future, a death in another month and year."""

    birth: date
    death: date | None

    def written(self, *, day_first: bool) -> str:
        """As in "(April 25, 860 – November 9, 920)", or "(born 25 April 1990)" day first."""
        dates = [
            f"{d.day} {month(d)} {d.year}" if day_first else f"{month(d)} {d.day}, {d.year}"
            for d in (self.birth, self.death)
            if d
        ]
        return f"({' – '.join(dates)})" if self.death else f"(born {dates[0]})"


def random_span(rng: Random, *, ended: bool) -> LifeSpan:
    """A life span. With `ended`, one whose death is past."""
    while True:
        birth = date.fromordinal(rng.randrange(*_BIRTHS))
        death = birth + timedelta(days=rng.randrange(*_DAYS_LIVED))
        past = death < REFERENCE_DATE
        if birth.month != death.month and (past or not ended):
            return LifeSpan(birth, death if past else None)


def dating(name: str, when: str, *, died: bool) -> str:
    """The claim that someone was born, or died, in a year or a month."""
    return f"{name} {'died' if died else 'was born'} in {when}."


def month(day: date) -> str:
    return _MONTHS[day.month - 1]


def year(day: date) -> str:
    return str(day.year)
