"""Word's .docx, through mammoth. Tracked changes are read as accepted."""

import re
from io import BytesIO
from zipfile import ZipFile

import mammoth

from adversarial_nli.errors import InputError
from adversarial_nli.userdata.formats import html
from adversarial_nli.userdata.prose.blocks import Block

MAX_UNPACKED = 30_000_000  # bytes of XML; pictures are never unpacked

_OLE = b"\xd0\xcf\x11\xe0"  # the container of an encrypted .docx, and of a .doc
_UNSTRUCK = re.compile(rb"""<w:(?:d?strike|vanish) w:val=["'](?:0|false|off)["'] ?/>""")
_UNREAD = re.compile(rb"(</?w:)(?:dstrike|vanish)\b")
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name^='toc'] => nav:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
"""


def read(data: bytes) -> list[Block]:
    if data.startswith(_OLE):
        raise InputError("is locked with a password, or is an old .doc; save it as a plain .docx")
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = [each for each in archive.infolist() if "media/" not in each.filename]
            if sum(each.file_size for each in parts) > MAX_UNPACKED:
                raise InputError(f"unpacks to over {MAX_UNPACKED:,} bytes; cut it into parts")
            with ZipFile(copy := BytesIO(), "w") as plain:
                for each in parts:
                    plain.writestr(each.filename, _struck(archive.read(each)))
        page = mammoth.convert_to_html(
            copy,
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda image: {}),
        )
    except (InputError, RecursionError):
        raise
    except Exception as error:  # the archive, its XML and mammoth each fail in their own ways
        raise InputError(f"is a damaged Word file, or none: {error}") from error
    return html.converted(page.value)


def _struck(xml: bytes) -> bytes:
    """Double-struck and hidden runs as struck ones, which are all that mammoth knows."""
    return _UNREAD.sub(rb"\1strike", _UNSTRUCK.sub(b"", xml))
