"""What a run's figures show, in plain words. It claims no more than their intervals allow."""

from dataclasses import dataclass, replace

from adversarial_nli.evaluation.results import ConfigResult, Results
from adversarial_nli.report.words import counted, percent

# A row and its twin differ in word order alone.
REVERSALS = ("passive_rev", "person_rev", "active_rev")
MOST = 0.5
RELIABLE = 0.8
FLATTERING = 0.25  # accuracy this far above pair accuracy is called out


@dataclass(frozen=True)
class Verdict:
    """`findings` back the headline, and `notes` qualify the run's figures."""

    headline: str
    findings: list[str]
    notes: list[str]


def verdict(results: Results) -> Verdict:
    sets = results.configs
    judged = _reversals(sets)
    subject = "reversed word order"
    if not any(result.n_pairs for result in judged.values()):
        judged, subject = sets, "a sentence and its minimal twin"
    judged = {name: result for name, result in judged.items() if result.n_pairs}
    findings = [_finding(name, result) for name, result in judged.items()]
    if findings and (rest := [name for name in sets if name not in judged]):
        scores = ", ".join(f"{percent(sets[name].accuracy)} on {name}" for name in rest)
        findings.append(f"Elsewhere its accuracy is {scores}.")
    passes = any((result.pair_accuracy or 0) >= MOST for result in judged.values())
    if passes and not any(result.shuffled for result in sets.values()):
        findings.append(
            "A model can pass by guessing from the hypothesis alone, and this run did not check "
            "for that: add --shuffle-premises."
        )
    return Verdict(_headline(list(judged.values()), subject), findings, _notes(results))


def _reversals(sets: dict[str, ConfigResult]) -> dict[str, ConfigResult]:
    """The reversal configurations, and the rows of users' sets that `augment` tagged as such."""
    found = {}
    for name, result in sets.items():
        parts = {tag: result.slices[tag] for tag in REVERSALS if tag in result.slices}
        if name in REVERSALS and not result.file:
            found[name] = result
        for tag, part in parts.items():
            if part.n == result.n:
                found[name] = result
            else:
                found[f"the {tag} rows of {name}"] = replace(result, **vars(part), shuffled=None)
    return found


def _headline(judged: list[ConfigResult], subject: str) -> str:
    intervals = [result.pair_ci95 for result in judged if result.pair_ci95]
    if not intervals:
        return "These rows have no twins, so they do not show whether the model reads word order."
    low, high = (min(ends) for ends in zip(*intervals, strict=True))
    best = max(interval[1] for interval in intervals)
    if high < MOST:
        where = "" if best < MOST else " on at least one set"
        return f"This model fails most tests of {subject}{where}."
    if low < MOST and high >= RELIABLE:
        return f"There are too few pairs to tell how this model handles {subject}."
    if low < MOST:
        return f"This model often fails tests of {subject}."
    how = "reliably passes" if low >= RELIABLE else "passes most"
    if any(map(_guessable, judged)):
        return f"This model {how} tests of {subject}, but passes many without the right premise."
    return f"This model {how} tests of {subject}."


def _guessable(result: ConfigResult) -> bool:
    """Whether over half of the pair accuracy is left when the premises are shuffled."""
    left = result.shuffled and result.shuffled.pair_accuracy
    return bool(left and left > (result.pair_accuracy or 0) / 2)


def _finding(name: str, result: ConfigResult) -> str:
    text = (
        f"On {name} it gets both a sentence and its twin right in "
        f"{percent(result.pair_accuracy)} of {counted(result.n_pairs, 'pair')}."
    )
    if result.accuracy - (result.pair_accuracy or 0) >= FLATTERING:
        text += f" Its accuracy of {percent(result.accuracy)} there flatters it."
    if result.false_accept_rate:
        text += f" It accepts {percent(result.false_accept_rate)} of the rows that do not follow."
    if result.shuffled and result.shuffled.pair_accuracy:
        text += (
            f" With shuffled premises {percent(result.shuffled.pair_accuracy)} of pairs are "
            "right: that much needs no reading of the premise."
        )
    return text


def _notes(results: Results) -> list[str]:
    notes = [*(results.training or {}).get("warnings", ()), *results.warnings]
    if not results.complete:
        notes.append("This run is unfinished: run its command again to finish it.")
    if results.source == "sample":
        notes.append("The sample is small and model-written: use it to try things, not to measure.")
    for name, result in results.configs.items():
        if result.two_way:
            notes.append(f"{name} is scored two-way: entailment against all else.")
        if result.n_cut:
            notes.append(f"{name}: the premise was cut to fit in {counted(result.n_cut, 'row')}.")
        if result.n_dropped:
            notes.append(f"{name}: {counted(result.n_dropped, 'row')} dropped (no label or text).")
    return notes


def provenance(results: Results) -> dict[str, str]:
    """What was scored on what, by heading."""
    revision = f" (revision {results.revision[:12]})" if results.revision else ""
    rows = [f"{results.split} split"] if results.split else []
    if results.limit:
        rows.append(f"at most {counted(results.limit, 'row')} a set")
    facts = {
        "Model": f"{results.model}{revision}, {results.precision} on {results.device}",
        "Source": ", ".join([results.source, *rows, f"seed {results.seed}"]),
    }
    if (training := results.training) and "train_on" in training:
        sets = (f"{own['name']} ({counted(own['rows'], 'row')})" for own in training["train_on"])
        facts["Trained"] = f"from {training['base_model']} on {', '.join(sets)}"
    return facts
