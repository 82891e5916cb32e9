"""What the tags of our own transforms mean, for a reader of the page."""

from adversarial_nli.evaluation.results import ConfigResult
from adversarial_nli.report.parts import parts
from adversarial_nli.transforms.registry import TRANSFORMS


def tag_meanings(name: str, result: ConfigResult) -> dict[str, str]:
    """For the tags that our transforms gave this set. A user's rows may use the same words."""
    names = [*(part.transform for part in parts(name, result)), *result.slices]
    known = [TRANSFORMS[each].tags for each in names if each in TRANSFORMS]
    meanings = {
        tag: dict.fromkeys(tags[tag] for tags in known if tag in tags) for tag in result.slices
    }
    return {tag: "; or ".join(own) for tag, own in meanings.items() if own}  # kinds share some tags
