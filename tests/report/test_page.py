"""The pages in a real browser: the Chromium on PATH, or else the one that playwright installed."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from adversarial_nli.cli.main import main
from adversarial_nli.report.compare import compare
from adversarial_nli.report.page import comparison_page, run_page
from adversarial_nli.report.table import run_table

E, N, C = "entailment", "neutral", "contradiction"
MARKUP = "<script>document.title = 'ran'</script><img src=x.png> [/bold] =1+1 &amp; \"'{{ 1 }}"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("no Chromium: run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens HTML as a file, offline, and checks at the end that it fetched and broke nothing."""
    file, requests, errors = tmp_path / "report.html", [], []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))

        def open_(html):
            file.write_text(html, encoding="utf-8")
            page.goto(file.as_uri())
            return page

        yield open_
    assert (set(requests), errors) == ({file.as_uri()}, [])


@pytest.fixture(scope="module")
def run(saved_run, row):
    reversals = [
        row(i, E if i < 30 else "contradiction", sure=0.5 + i / 100, tags=("odd",) * (i % 2))
        for i in range(40)
    ]
    texts = dict.fromkeys(("id", "premise", "hypothesis"), MARKUP)
    own = [row(0, N, **texts, tags=(MARKUP,)), row(1, N, premise="long" * 200)]
    return saved_run(passive_rev=reversals, **{"<b>own": own})


@pytest.fixture(scope="module")
def run_with_sets(saved_run, row, contrast_sets):
    passage = {"before": "It rained all day. " * 60, "document": MARKUP}
    unread = {"prediction": None, "probabilities": {}, "unreadable": MARKUP}
    rows = contrast_sets(range(6)) + contrast_sets([6], (0.99, 0.7, 0.2, 0.9), **passage)
    # The page must not depend on the order of a set's rows, or on their being together.
    rows = sorted(rows, key=lambda each: (each.hypothesis, each.premise), reverse=True)
    return saved_run(
        snli=[row(1, N), row(2, **unread)], documents=rows + contrast_sets([7], **unread)
    )


def test_the_chart_draws_the_figures_and_the_papers(opened, run):
    chart = opened(run_page(run)).locator("#chart .set")
    track, bar, whisker = (
        chart.first.locator(part).first.bounding_box() for part in (".track", ".bar", ".whisker")
    )
    low, high = run.read_results().configs["passive_rev"].ci95
    drawn = bar["width"], whisker["x"] - track["x"], whisker["width"]
    assert [x / track["width"] for x in drawn] == pytest.approx([0.25, low, high - low], abs=0.005)
    assert chart.first.get_by_title("FTLM 5.4%").count() == 1
    assert chart.last.locator(".dot").count() == 0


def test_failures_are_marked_ranked_and_filtered(opened, run):
    page = opened(run_page(run))
    shown = page.locator("#failures article:visible")
    assert page.get_by_role("status").inner_text() == "Showing 12 of 32"
    page.get_by_role("button", name="Show more").click()
    assert shown.count() == 32
    page.select_option("[name=set]", "passive_rev")
    page.select_option("[name=tag]", "odd")
    assert shown.locator(".id").all_inner_texts()[:3] == ["29", "27", "25"]
    assert shown.first.locator("mark").all_inner_texts() == ["man", "hat", "hat", "man"]
    page.get_by_role("searchbox").fill("NUMBER 17")
    assert shown.locator(".id").all_inner_texts() == ["17"]
    page.select_option("[name=predicted]", N)
    assert (shown.count(), page.get_by_role("status").inner_text()[:10]) == (0, "No example")


def test_users_text_stays_text(opened, run):
    page = opened(run_page(run))
    page.select_option("[name=tag]", MARKUP)
    assert page.locator("article:visible .text").all_inner_texts()[:2] == [MARKUP, MARKUP]
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert "<b>own" in page.locator("caption").all_inner_texts()


def test_a_failed_set_is_a_grid_with_the_exchanged_words_marked(opened, run_with_sets):
    page = opened(run_page(run_with_sets))
    assert "documents" in page.locator("#chart .set h3").first.inner_text()
    assert "75.0%" in page.locator("#chart .by-set").inner_text()
    shown = page.locator("#failed-sets article:visible")
    assert shown.locator(".id").all_inner_texts() == ["set 7", "set 6"]
    assert shown.first.locator("q").all_inner_texts() == [MARKUP] * 4
    page.select_option("[name=document]", MARKUP)
    assert MARKUP in shown.locator(".document").inner_text()
    assert shown.locator("[scope=col] mark").all_inner_texts() == ["horse", "man", "man", "horse"]
    assert shown.locator("[scope=row] mark").all_inner_texts() == ["man", "horse", "horse", "man"]
    cells = shown.locator("td b").all_inner_texts()
    assert cells == ["✓ accepted", "✗ accepted", "✓ rejected", "✓ accepted"]
    assert page.locator("#failures .id").all_inner_texts() == ["2", "1"]
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_the_best_threshold_is_given_with_its_caveat(opened, run_with_sets):
    section = opened(run_page(run_with_sets)).locator("#thresholds")
    assert "chosen on these same rows" in section.inner_text()
    assert "0.9, would give a set accuracy of 87.5% (now 75.0%)" in section.inner_text()
    assert section.locator("polyline").count() == 3


def test_nothing_spills_off_a_phone_or_a_desktop(opened, run, run_with_sets, saved_run, row):
    later = saved_run(passive_rev=[row(i, tags=("odd",) * (i % 2)) for i in range(40)])
    table = run_table((str(each.path), each.read_results()) for each in (run, later))
    comparison = comparison_page([compare(run, later)], table)
    for html in run_page(run), run_page(run_with_sets), comparison:
        page = opened(html)
        for width in 320, 375, 768, 1280:
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width


def test_after_back_the_list_agrees_with_its_controls(opened, run):
    page = opened(run_page(run))
    page.select_option("[name=tag]", "odd")
    page.get_by_role("searchbox").fill("number 17")
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("number 17")
    expect(page.locator("article:visible .id")).to_have_text(["17"])


def test_on_a_phone_a_long_premise_shows_its_edit_and_opens_whole(opened, run_with_sets):
    page = opened(run_page(run_with_sets))
    page.set_viewport_size({"width": 375, "height": 800})
    premise = page.locator("#failed-sets article", has_text="set 6").locator("[scope=row]").first
    assert premise.inner_text().split("\n")[0].strip() == "… A man rides a horse. …"
    premise.get_by_text("Whole premise").click()
    assert premise.inner_text().count("It rained all day.") == 60
    clipped = "all => all.filter(node => node.scrollHeight > node.clientHeight + 2).length"
    assert page.locator("article :is(dd, th, td, details)").evaluate_all(clipped) == 0


@pytest.mark.parametrize("field", ["evidence", "chunk"])
def test_each_failure_shows_the_window_that_was_read(
    opened, saved_run, contrast_sets, claims, field
):
    windows = ["One.", "Two.", MARKUP, MARKUP]
    cells = zip(contrast_sets([1], [0.9] * 4), windows, strict=True)
    long = "It rained. " * 90 + "The shed is red."
    run = saved_run(
        documents=[replace(row, **{field: text}) for row, text in cells],
        mine=claims([0.1], premise=long, **{field: MARKUP}),
    )
    page = opened(run_page(run))
    assert page.locator("#failed-sets .window").all_inner_texts() == windows[:3]
    assert "for both hypotheses" in page.locator(".read").last.inner_text()
    assert page.locator("#failures .window").inner_text() == MARKUP
    assert "It rained" not in page.locator("#failures article").inner_text()
    page.locator("#failures").get_by_text("Whole premise").click()
    assert long in page.locator("#failures article").inner_text()


def test_tags_are_explained(opened, saved_run, contrast_sets):
    page = opened(run_page(saved_run(role_swap=contrast_sets([1], [0.9] * 4, tags=["voice"]))))
    page.get_by_text("What the tags mean").click()
    for section in "#slices", "#failed-sets":
        assert "the hypothesis is passive" in page.locator(section).inner_text()


def test_labelled_rows_get_a_verdict_and_thresholds(opened, saved_run, claims):
    false = [0.01] * 90 + [0.15] * 5 + [0.25] * 4 + [0.35]
    page = opened(run_page(saved_run(mine=claims([0.12] * 44 + [0.22] * 44 + [0.9] * 12, false))))
    assert page.locator("h1").inner_text().startswith("This model rejects most true claims: 88.0%")
    assert [line.split() for line in page.locator(".limits tbody tr").all_inner_texts()] == [
        ["1%", "0.9", "0.0%", "88.0%"],
        ["5%", "0.2", "5.0%", "44.0%"],
        ["10%", "0.1", "10.0%", "0.0%"],
    ]


def test_seen_rows_have_their_own_line_and_give_no_examples(opened, saved_run, claims):
    run = saved_run(mine=claims([0.1], [0.1]) + claims([0.1] * 3, first=2, seen=True))
    page = opened(run_page(run))
    assert page.locator("#chart .what").all_inner_texts() == ["accuracy", "seen"]
    assert page.locator("#chart tbody tr").last.inner_text().split()[:3] == ["mine,", "seen", "3"]
    assert page.locator("article .id").all_inner_texts() == ["0"]
    assert "leave out 3 seen rows" in page.locator("#verdict").inner_text()


def test_a_passing_model_has_no_failures(opened, saved_run, contrast_sets):
    page = opened(run_page(saved_run(role_swap=contrast_sets(range(40), paraphrased=True))))
    assert page.locator("h1").inner_text() == "This model reliably passes tests of swapped roles."
    assert "The model got every row right." in page.locator("#failures").inner_text()
    assert page.locator("article").count() == 0


def test_unreadable_answers_are_not_passed_off_as_choices(opened, saved_run, claims):
    unread = {"prediction": None, "probabilities": {}, "unreadable": "It depends."}
    page = opened(run_page(saved_run(mine=claims([1] * 9, [0] * 9, **unread) + claims([0.1]))))
    assert page.locator("h1").inner_text().endswith("could not be read: 18 of 19.")
    page.select_option("[name=predicted]", "unreadable")
    assert page.get_by_role("status").inner_text() == "Showing 12 of 18"
    assert page.locator("article:visible q").first.inner_text() == "It depends."


def test_of_over_100_failures_the_most_confident_are_kept(opened, saved_run, claims):
    page = opened(run_page(saved_run(mine=claims([n / 1000 for n in range(250)], [0.1]))))
    more = page.get_by_role("button", name="Show more")
    more.click()
    more.click()
    assert (more.is_visible(), "Up to 100" in page.locator("#failures").inner_text()) == (
        False,
        True,
    )
    assert page.locator("article:visible .id").all_inner_texts() == list(map(str, range(100)))


def test_a_clear_fall_is_the_headline(opened, saved_run, contrast_sets):
    runs = (
        saved_run(role_swap=contrast_sets(range(30), supports), facts={"source": "sample"})
        for supports in ((0.9, 0.1, 0.1, 0.9), [0.9] * 4)
    )
    page = opened(comparison_page([compare(*runs)]))
    assert page.locator("h1").inner_text() == "B is worse on role_swap."
    assert page.locator(".difference .broken").count() == 3
    assert "The sample is small" in page.locator(".notes").inner_text()


def test_three_runs_have_a_table_and_a_list_each(opened, saved_run, row, tmp_path):
    runs = [saved_run(s=[row(i, E if i < n else C) for i in range(40)]) for n in (20, 0, 40)]
    file = tmp_path / "three.html"
    assert main(["report", *(str(each.path) for each in runs), "--output", str(file)]) == 0
    page = opened(file.read_text(encoding="utf-8"))
    assert page.locator("h1").inner_text() == "Runs compared on s"
    assert page.locator("#runs tbody tr").count() == 3
    headlines = page.locator(".comparison h2:first-child").all_inner_texts()
    assert headlines == ["B is better on s.", "B is worse on s."]
    page.get_by_role("searchbox").last.fill("number 39")
    assert page.get_by_role("status").all_inner_texts() == ["Showing 12 of 20", "Showing 1 of 1"]


def test_a_comparison_lists_rows_fixed_and_broken(opened, run, saved_run, row):
    later = saved_run(passive_rev=[*map(row, range(39)), row(39, N)])
    page = opened(comparison_page([compare(run, later)]))
    assert "30 fixed, 1 broken" in page.locator(".set h3").inner_text()
    page.select_option("[name=change]", "broken")
    assert "B said neutral" in page.locator("article:visible").inner_text()
