"""Group rows of like length, so that little work is spent on padding."""

from collections.abc import Sequence


def batches_by_length(lengths: Sequence[int], token_budget: int) -> list[list[int]]:
    """Row numbers in batches of at most `token_budget` padded tokens; a longer row goes alone.

    The longest come first, so that a lack of memory shows at once.
    """
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= token_budget:
            batches[-1].append(row)
        else:
            batches.append([row])
    return batches
