"""What a document does not assert is no claim, and what it does assert stays one."""

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from adversarial_nli.generation.passages import sentence_pairs
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.formats import html
from adversarial_nli.userdata.prose.blocks import Kind
from adversarial_nli.userdata.prose.paragraphs import prose_of

A, B = "Altera bribed Norvik in 2019.", "Velt wrote a play."
HALF = "The regulator found no sign that"
PRICES = "<tr><th>Plan<th>Price<tr><td>Team<td>$4"


def claims_in(path):
    return [pair.hypothesis for each in read_documents(path) for pair in sentence_pairs(each)]


@pytest.mark.parametrize(
    ("foot", "head"),
    [
        ("", "Figure 2: Sales by region. Sales rose in every region."),
        ("", "This is the annual report of the firm."),
        ("This copy is for the board alone. Nobody may pass it on to the press.", ""),
        ("Confidential. Do not distribute.", "This is the annual report of the firm."),
    ],
)
def test_what_stands_at_the_turn_of_a_page_frees_no_half_sentence(foot, head, tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.drawString(50, 100, f"{B} {HALF}")
    canvas.drawString(50, 40, foot)
    canvas.showPage()
    canvas.drawString(50, 800, head)
    canvas.drawString(50, 700, f"{A} The inquiry was closed.")
    canvas.save()
    claims = claims_in(tmp_path / "a.pdf")
    assert (claims[0], claims[-1]) == (B, "The inquiry was closed.")
    assert not any("Altera" in claim or HALF in claim for claim in claims)


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        ("txt", f"Ann Lee: {HALF}\nBo Kim: {B}\nAnn Lee: {A}"),
        ("md", f"## Myth\n\n{A}\n\n### More\n\n{A}\n\n## Fact\n\n{B}"),
        ("md", f"**Myth**\n\n{A}\n\n**Fact**\n\n{B}"),
        ("md", f"## Claims we found to be false\n\n{A}\n\n## Dispute resolution\n\n{B}"),
        ("md", f"None of these is true:\n\n### One\n\n{A}\n\n### Two\n\n{A}\n\n## Plays\n\n{B}"),
        ("md", f'{B}\n\n!!! failure "False claims"\n    {A}'),
        ("mdx", f'{B}\n\n<Accordion title="False claims">\n  {A}\n</Accordion>'),
        ("mdx", f"{B}\n\n:::danger Never true\n{A}\n:::"),
        ("html", f"<h3>It is not true that</h3><p>{A}<h3>Plays</h3><p>{B}"),
        ("html", f"<p>{B}</p><details><summary>Rumours</summary><p>{A}</details>"),
        ("md", f"Critics say:\n\n- {A}\n\n```\nx\n```\n\n- {A}\n\n{B}"),
        ("md", f"Critics say:\n\n1. {A}\n\n![x](x.png)\n\n{B}\n\n2. {A}\n3. {A}"),
        ("txt", f"Critics say:\n\n(a) {A}\n\n{B}\n\n(b) {A}"),
        ("html", f"<p>{B}<table><tr><th>Owner<td>Staff<tr><th>Founded<td>1983</table>"),
        ("md", f"{B}\n\n|Founded|1983|\n|-|-|\n|Owner|Intel|\n|Staff|300|"),
        ("html", f"<p>{B}<table><caption>In millions</caption>{PRICES}</table>"),
        ("html", f"<p>{B}</p><figure><figcaption>Old prices</figcaption><table>{PRICES}</table>"),
        ("md", f"{B}\n\n|Plan|Price|\n|-|-|\n|**Discontinued**||\n|Team|$4|"),
        ("md", f"{B}\n\n|Part|Maker|\n|-|-|\n|Pin|ditto|"),
        ("md", f"- [ ] {A}\n- [x] {B}"),
        ("txt", f"- [ ] {A}\n- [x] {B}"),
        ("vtt", f"WEBVTT\n\nNOTE {A}\n{A}\n\n00:01.000 --> 00:02.000\n[laughs] {B}"),
    ],
)
def test_only_what_is_asserted_is_a_claim(suffix, content, tmp_path):
    (path := tmp_path / f"a.{suffix}").write_text(content, "utf-8")
    assert claims_in(path) == [B]


@pytest.mark.parametrize("lead_in", ["Myth", "The paper falsely claimed"])
def test_a_lead_in_covers_its_whole_paragraph(lead_in):
    claims = claims_in([{"text": f"{lead_in}: Holt is corrupt. {A}\n\n{B}"}])
    assert claims == [f"{lead_in}: Holt is corrupt.", B]


@pytest.mark.parametrize(
    "labels",
    [("ann:", "bo:"), ("<ann>", "<bo>"), ("Ann Lee - CEO:", "Bo Kim - CFO:"), ("Q.", "A.")],
)
def test_a_label_is_no_part_of_a_claim(labels):
    assert claims_in([{"text": f"{labels[0]} {A}\n{labels[1]} {B}"}]) == [A, B]


@pytest.mark.parametrize("rest", ["import goods from Norway.", "export default settings."])
def test_prose_in_mdx_is_no_script(rest, tmp_path):
    (tmp_path / "a.mdx").write_text(f"The firm does not\n{rest}\n{B}")
    assert claims_in(tmp_path / "a.mdx") == [f"The firm does not {rest}", B]


@pytest.mark.parametrize("style", ["double_strike", "hidden"])
def test_word_drops_runs_that_are_not_to_be_read(style, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, is_on in ((f"{A} ", True), (B, False)):
        setattr(paragraph.add_run(text).font, style, is_on)
    document.save(tmp_path / "a.docx")
    assert claims_in(tmp_path / "a.docx") == [B]


def test_a_hidden_panel_is_counted():
    prose = prose_of(html.read(f'<p>{B}</p><div role="tabpanel" hidden><p>{A}</div>'))
    assert (prose.paragraphs, prose.left_out[Kind.HIDDEN]) == ([B], 5)


@pytest.mark.parametrize(("corner", "plan"), [("Limit", "Free"), ("Feature", "Pro")])
def test_the_name_of_a_plan_is_quoted_as_a_column(corner, plan):
    claims = claims_in([{"text": f"# Plans\n\n|{corner}|{plan}|\n|-|-|\n|Storage|5 GB|"}])
    assert claims == [f"The “{plan}” entry for Storage is 5 GB."]
