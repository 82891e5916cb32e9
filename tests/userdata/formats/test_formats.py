"""Each format gives the same sentences, and names what it cannot read. All is model-written."""

import gzip
import zipfile

import docx
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from adversarial_nli.errors import InputError
from adversarial_nli.generation.passages import located_pairs
from adversarial_nli.userdata import text
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.formats import pdf, rst, word
from tests.userdata.formats import savers

A, B = "Norvik bought a mill in 2011.", "Velt wrote a play."
INQUIRY = [
    "The board met four times during the year, and reviewed each of the larger contracts.",
    "Supt. Karen Holt of the U.S. Navy joined it in May, after a well-known café had closed.",
    "Its auditors read the accounts of every branch, and questioned the managers of two of them.",
    "After a long inquiry into the sale of the northern mills, the regulator found no sign that "
    "Brenwick Holdings bribed Oskell Partners in 2019, or that anyone else at the firm knew of it.",
    "The inquiry was closed in the spring.",
]
# By name, a page and the claims that it offers.
PAGES = {
    "report": (
        [("h", "The year in brief"), ("p", " ".join(INQUIRY)), ("h", "Outlook"), ("p", A)],
        [*INQUIRY, A],
    ),
    "policy": (
        [
            ("h", "Terms of use"),
            ("p", "These terms bind every customer. A customer must not:"),
            (
                "ul",
                ["share a password with anyone who works for another firm;  or", "resell seats."],
            ),
            ("p", "Our staff hear odd tales. None of the following is true:"),
            ("ul", ["Ashby Motors acquired Delmont Tyres in 2006.", "Irene Castell hired Hugo."]),
            ("h", "Refunds"),
            ("p", "Note the following:"),
            ("ul", ["Refunds take five days.", "The bank pays the customer."]),
            ("p", B),
        ],
        [
            "These terms bind every customer.",
            "A customer must not share a password with anyone who works for another firm, or "
            "resell seats.",
            "Our staff hear odd tales.",
            "Refunds take five days.",
            "The bank pays the customer.",
            B,
        ],
    ),
    "plans": (
        [
            ("h", "Plans"),
            (
                "table",
                [["Plan", "Price", "Seats"], ["Team", "$4 a month", "10"], ["Pro", "$9", "50"]],
            ),
            ("p", "Admins may delete a workspace only if it is empty."),
        ],
        [
            "The price of Team is $4 a month.",
            "The number of seats for Team is 10.",
            "The price of Pro is $9.",
            "The number of seats for Pro is 50.",
            "Admins may delete a workspace only if it is empty.",
        ],
    ),
}


def located(path):
    pairs = (each for document in read_documents(path) for each in located_pairs(document))
    return {pair.hypothesis: location for pair, location in pairs}


@pytest.fixture
def claims(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(located(tmp_path / name))

    return read


@pytest.mark.parametrize("suffix", savers.SAVERS)
@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_the_same_sentences_in_every_format(name, suffix, tmp_path):
    page, expected = PAGES[name]
    savers.SAVERS[suffix](page, path := tmp_path / f"page.{suffix}")
    assert list(located(path)) == expected


@pytest.mark.parametrize("suffix", savers.SAVERS)
def test_a_sentence_names_its_page_or_its_heading(suffix, tmp_path):
    savers.SAVERS[suffix](PAGES["report"][0], path := tmp_path / f"page.{suffix}")
    found = located(path)
    first, last = ("page 1", "page 2") if suffix == "pdf" else ("The year in brief", "Outlook")
    assert (found[INQUIRY[0]], found[INQUIRY[3]], found[A]) == (first, first, last)


@pytest.mark.parametrize("suffix", ["txt", "md", "mdx", "rst", "html"])
@pytest.mark.parametrize(
    ("ending", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "cp1252"), ("\r\n", "utf-16")]
)
def test_line_ends_encodings_and_case_change_nothing(suffix, ending, encoding, claims, tmp_path):
    page, expected = PAGES["report"]
    savers.SAVERS[suffix](page, path := tmp_path / "page")
    saved = path.read_text("utf-8").replace("\n", ending).encode(encoding)
    assert claims(f"PAGE.{suffix.upper()}.GZ", gzip.compress(saved)) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", f'!!! note\n    {A}\n\n??? tip "A title."\n\n    {B}'),
        ("a.md", f":::note Be careful\n{A}\n:::\n\n> [!NOTE]\n> {B}"),
        ("a.md", f'=== "Linux"\n\n    {A}\n\n```{{note}}\n{B}\n```'),
        ("a.md", f"import N from './n'\n\n<Note a=\"b\">\n    **Norvik** {A[7:]}\n</Note>\n\n{B}"),
        ("a.md", f"{{{{< hint >}}}}\n{A}\n{{{{< /hint >}}}}\n\n{{% if a %}}\n{B}\n{{% endif %}}"),
        ("a.md", f"{A}\n\n" + "".join(f"{'  ' * n}- Part {n}\n" for n in range(30)) + f"\n{B}"),
        ("a.md", f"{A}\n\n{{{{ firm }}}} has never claimed that\nAcme bought Beta.\n\n{B}"),
        ("a.md", f"{A} Replace <name> with yours. Press ![the icon](a.png) to go on. {B}"),
        ("a.md", f"{A}[^1] <s>It was sold.</s> {B}\n\n[^1]: It says so here.\n\n    print(a)."),
        ("a.md", f"**Note**\n{A}\n\n```\nIt was sold.\n```\n<!-- It was sold. -->\n\n{B}\n---"),
        ("a.mdx", f"{A} It costs {{props.price}} a month. It has <Count /> seats. {B}"),
        ("a.rst", f".. note:: {A}\n\n.. code-block:: sh\n   :linenos:\n\n   It ran.\n\n{B} [1]_"),
        ("a.rst", f".. py:function:: f(a)\n\n   :class:`Norvik <n>` {A[7:]}\n\n`Velt`_ {B[5:]}"),
        ("a.rst", f"{A} Nobody at |firm| did. See :ref:`there` for it.\n\n.. It was sold.\n\n{B}"),
        ("a.rst", f"{A}\n\n.. include:: other.txt\n\n.. csv-table::\n   :file: other.txt\n\n{B}"),
        ("a.html", f"<P>{A}<script>a = 'It ran.'</script><p hidden>It was sold.</html><p>{B}"),
        ("a.html", f"<div>It is outside.</div><main><p>{A}<aside>It is beside.</aside>{B}</main>"),
        (
            "a.html",
            f'<div class="has-sidebar"><h1>Hi</h1>{A}<div id="sidebar">It is.</div>{B}</div>',
        ),
        ("a.html", f'<section id="cookies"><h2>Cookies</h2><p>{A}</section><p>{B}'),
        ("a.html", f"<table><tr><td><a href=/>Home</a><td>Norvik bought<br>a mill in 2011.<br>{B}"),
        ("a.html", f"<p>Norvik<sup>3</sup> bought <del>two</del> a mill in 2011<sup>4</sup>. {B}"),
        ("a.html", f'<?xml version="1.0" encoding="UTF-8"?><p>{A[:-1]} <sup><a>b</a></sup>. {B}'),
        ("a.html", f'<p>{A} <a class="footnote-reference" href="#n">1</a> {B}'),
        ("a.txt", f"{A}\0\n{B}\0"),
        ("a.txt", f"{A}\n\n~~~\n\n<script>\n\n<!--\n\n```\n\n        {B}"),
        ("a.txt", f"{A} It reported \0nancial results for the year that had ended. {B}"),
        (
            "a.vtt",
            f"WEBVTT\n\n00:01.000 --> 00:02.000\n{A[:13]}\n\n00:02.000 --> 00:03.000\n{A[13:]} {B}",
        ),
    ],
)
def test_what_a_format_adds_to_its_prose_is_left_out(name, content, claims, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.txt").write_text("It is a secret.")
    assert claims(name, content) == [A, B]


def test_plain_text_is_not_markdown(claims):
    sentences = ["The proxy blocks <script> tags.", r"It took 2*3*4 files from C:\_old & co_op_a."]
    assert claims("a.txt", "\n".join(sentences)) == sentences


def test_a_power_is_kept_apart_from_its_number(claims):
    page = "<p>On the 1<sup>st</sup> it had 10<sup>6</sup> tiles on 40 m<sup>2</sup> of floor."
    assert claims("a.html", page) == ["On the 1st it had 10⁶ tiles on 40 m² of floor."]


def test_word_drops_struck_text_and_the_marks_of_notes(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Norvik bought ")
    paragraph.add_run("no ").font.strike = True
    paragraph.add_run("a mill in 2011")
    paragraph.add_run("4").font.superscript = True
    paragraph.add_run(".")
    for typed in ("The suit alleges that:", "(a)\tAcme bribed Beta.", "(b)\tBeta hid it.", B):
        document.add_paragraph(typed)
    document.save(tmp_path / "a.docx")
    assert list(located(tmp_path / "a.docx")) == [A, B]


def test_a_pdf_drops_the_marks_of_notes(tmp_path):
    savers.pdf([("p", f"{A[:-1]}<super>4</super>. {B}<super>12</super> {A}")], tmp_path / "a.pdf")
    assert [each.paragraphs for each in read_documents(tmp_path / "a.pdf")] == [[f"{A} {B} {A}"]]


def draw(path, *pages):
    """Each page is its lines, with their sizes, or None for a picture."""
    canvas = Canvas(str(path))
    for lines in pages:
        if lines is None:
            canvas.drawInlineImage(Image.new("L", (8, 8)), 0, 0, 500, 700)
        for number, (line, size) in enumerate(lines or ()):
            canvas.setFont("Helvetica", size)
            canvas.drawString(50, 700 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return path


def test_a_sentence_runs_on_past_a_footnote(tmp_path):
    start = f"{A} After a long inquiry the regulator found no sign that"
    path = draw(
        tmp_path / "a.pdf", [(start, 11), ("1 It says so.", 8)], [("Acme bribed Beta.", 11)]
    )
    assert list(located(path)) == [A, f"{start[len(A) + 1 :]} Acme bribed Beta."]


def test_a_pdf_table_needs_no_room_between_its_columns(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.drawString(50, 740, A)
    for y, row in {700: ["Grade", "Salary", "Days"], 686: ["Junior", "£3,000", "24"]}.items():
        for x, cell in zip((50, 88, 130), row, strict=True):
            canvas.drawString(x, y, cell)
    canvas.save()
    facts = ["The salary of Junior is £3,000.", "The number of days for Junior is 24."]
    assert list(located(tmp_path / "a.pdf")) == [A, *facts]


def test_half_of_a_wrapped_cell_is_no_fact(claims):
    assert claims("a.txt", f"Plan    Price\nTeam    $4 a\n        month\n\n{A}") == [A]


def test_a_scanned_page_is_named_and_what_may_start_on_it_is_dropped(tmp_path, caplog):
    path = draw(tmp_path / "a.pdf", [(A, 11)], None, [(f"Acme bribed Beta. {B}", 11)])
    assert located(path) == {A: "page 1", B: "page 3"}
    assert "a.pdf has 1 scanned page" in caplog.text


def test_each_file_that_cannot_be_read_is_named_with_its_cause(tmp_path):
    savers.pdf([("p", B)], tmp_path / "a.pdf", encrypt="secret")
    draw(tmp_path / "b.pdf", None)
    (tmp_path / "c.pdf").write_bytes((tmp_path / "b.pdf").read_bytes()[:200])
    (tmp_path / "d.docx").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    (tmp_path / "e.docx").write_text(B)
    with zipfile.ZipFile(tmp_path / "f.docx", "w") as archive:
        archive.writestr("word/document.xml", "<cut")
    (tmp_path / "g.txt").write_text(A)
    reader = read_documents(tmp_path)
    assert [document.name for document in reader] == ["g.txt"]
    causes = ["a.pdf is locked", "b.pdf has no text", "c.pdf is a damaged", "d.docx is locked"]
    causes += ["e.docx is a damaged", "f.docx is a damaged"]
    assert all(cause in line for cause, line in zip(causes, reader.tally.unread, strict=True))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.html", "<div>" * 20_000, "nested over 250"),
        ("a.md", "<div>\n" + "<b>" * 30_000, "nested over 250"),
        ("a.md", "It is " + "<a " * 30_000, "over 5,000 tags"),
        ("a.md", "> " * 200 + A, "nested over 100"),
        ("a.rst", "".join(f"{' ' * n}a\n\n" for n in range(600)), "nested"),
        ("a.rst", "`a " * 30_000, "over 5,000 backticks"),
    ],
    ids=range(6),
)
def test_deep_nesting_is_refused(name, content, cause, claims):
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        claims(name, content)


@pytest.mark.parametrize(
    ("suffix", "module", "limit"),
    [
        ("pdf", pdf, "MAX_PAGES"),
        ("pdf", pdf, "MAX_DOCUMENT"),
        ("pdf", text, "MAX_BINARY"),
        ("docx", word, "MAX_UNPACKED"),
        ("rst", rst, "MAX_CHARACTERS"),
        ("html", text, "MAX_DOCUMENT"),
    ],
)
def test_a_file_over_a_limit_is_refused(suffix, module, limit, tmp_path, monkeypatch):
    savers.SAVERS[suffix](PAGES["report"][0], path := tmp_path / f"page.{suffix}")
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=f"page.{suffix} .* over 1 "):
        located(path)
