"""A checked log as a few lines, and as a page of its least supported sentences."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from adversarial_nli.evaluation.check_job import Checked
from adversarial_nli.report.words import counted, percent, typed


def checked_lines(found: Checked) -> list[str]:
    """The headline, and then what a reader should know of it."""
    share = percent(found.supported / found.answers)
    lines = [
        f"Supported: {found.supported:,} of {counted(found.answers, 'answer')} ({share})",
        f"Not supported: {found.rejected:,} of {counted(found.sentences, 'sentence')}.",
    ]
    for count, noun, cause in (
        (found.without_claims, "answer", "with no claim"),
        (found.without_contexts, "answer", "with no contexts"),
        (found.unreadable, "sentence", "that the checker gave no answer on"),
    ):
        if count:
            lines.append(f"Counted as not supported: {counted(count, noun)} {cause}.")
    if found.threshold is None:
        lines.append(
            "No threshold was chosen for this checker. Scoring some labelled answers shows what "
            "each --threshold would give."
        )
    else:
        lines.append(f"A sentence needs a support of {typed(found.threshold)}.")
    return lines


def checked_page(found: Checked) -> str:
    environment = Environment(
        loader=PackageLoader("adversarial_nli.report"), autoescape=True, undefined=StrictUndefined
    )
    return environment.get_template("checked.html").render(found=found, lines=checked_lines(found))
