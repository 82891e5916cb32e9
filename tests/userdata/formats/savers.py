"""Save one page in each of the seven formats, as that format's own tools would."""

import textwrap
from html import escape

import docx
from reportlab import platypus
from reportlab.lib.pagesizes import A6
from reportlab.lib.styles import getSampleStyleSheet

# A page is a list of ("h", heading), ("p", paragraph), ("ul", items) and ("table", rows).


def _columns(rows, gap):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return lines, gap.join("=" * width for width in widths)


def _marked(page, heading, table):
    def item(text):
        return textwrap.fill(text, 60, initial_indent="- ", subsequent_indent="  ")

    writers = {
        "h": heading,
        "p": lambda text: textwrap.fill(text, 60),
        "ul": lambda items: "\n".join(map(item, items)),
        "table": table,
    }
    return "\n\n".join(writers[kind](content) for kind, content in page) + "\n"


def _markdown(page):
    def table(rows):
        return "\n".join(
            f"| {' | '.join(row)} |" for row in [rows[0], "-" * len(rows[0]), *rows[1:]]
        )

    return _marked(page, lambda text: f"## {text}", table)


def txt(page, path):
    path.write_text(_marked(page, str, lambda rows: "\n".join(_columns(rows, "    ")[0])), "utf-8")


def md(page, path):
    path.write_text(f"---\ntitle: Our page\n---\n\n{_markdown(page)}", "utf-8")


def mdx(page, path):
    script = (
        "import {\n  Tabs,\n} from '@theme/Tabs';\nexport const year = 2020;\n\n{/* Fix it. */}"
    )
    body = textwrap.indent(_markdown(page), "    ")
    path.write_text(f"{script}\n\n<Tabs\n  style={{{{a: 1}}}}\n>\n{body}</Tabs>\n", "utf-8")


def rst(page, path):
    def table(rows):
        (head, *body), rule = _columns(rows, "  ")
        return "\n".join([rule, head, rule, *body, rule])

    body = _marked(page, lambda text: f"{text}\n{'=' * len(text)}", table)
    path.write_text(f".. _page:\n\n{body}\n.. toctree::\n   :maxdepth: 2\n\n   other\n", "utf-8")


def html(page, path):
    def each(tag, texts):
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    writers = {
        "h": lambda text: each("h2", [text]),
        "p": lambda text: each("p", [text]),
        "ul": lambda items: f"<ul>{each('li', items)}</ul>",
        "table": lambda rows: (
            f"<table><tr>{each('th', rows[0])}"
            f"{''.join('<tr>' + each('td', row) for row in rows[1:])}</table>"
        ),
    }
    body = "\n".join(writers[kind](content) for kind, content in page)
    around = '<nav><a href="/">Go home.</a></nav><div class="cookie-bar">We use cookies.</div>'
    footer = "<footer><p>All rights are reserved.</p></footer>"
    path.write_text(f"<!doctype html><title>A page.</title>{around}{body}{footer}", "utf-8")


def word(page, path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "This copy is confidential."
    for kind, content in page:
        if kind == "h":
            document.add_heading(content, 2)
        elif kind == "table":
            table = document.add_table(0, len(content[0]))
            for row in content:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        else:
            for text in content if kind == "ul" else [content]:
                document.add_paragraph(text, "List Bullet" if kind == "ul" else None)
    document.save(path)


def pdf(page, path, **options):
    """The pages are small, so that sentences run over them, past a header and a footer."""
    styles, story = getSampleStyleSheet(), []
    for kind, content in page:
        if kind == "table":
            story.append(platypus.Table(content, hAlign="LEFT", spaceBefore=8, spaceAfter=8))
        elif kind == "ul":
            item = styles["BodyText"].clone("item", leftIndent=18, bulletIndent=6)
            story += [platypus.Paragraph(text, item, bulletText="•") for text in content]
        else:
            story.append(
                platypus.Paragraph(content, styles["Heading2" if kind == "h" else "BodyText"])
            )

    def furniture(canvas, document):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(20, A6[1] - 30, "Norvik staff handbook")
        canvas.drawString(20, 20, f"Page {document.page}")

    margins = {"leftMargin": 14, "rightMargin": 14, "topMargin": 50, "bottomMargin": 230}
    document = platypus.SimpleDocTemplate(str(path), pagesize=A6, **margins, **options)
    document.build(story, onFirstPage=furniture, onLaterPages=furniture)


SAVERS = {"txt": txt, "md": md, "mdx": mdx, "rst": rst, "html": html, "docx": word, "pdf": pdf}
