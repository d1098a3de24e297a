"""Pictures that travel inside a notebook."""

import mimetypes
import posixpath
from base64 import b64encode
from html import escape
from pathlib import Path

from docutils import nodes


def embedded(content: bytes, kind: str, alt: str) -> str:
    """An <img> with its data. Jupyter shows an SVG in no other form, until it has run the cell."""
    address = f"data:{kind};base64,{b64encode(content).decode()}"
    text = escape(" ".join(alt.split()))
    return f'<img src="{address}" alt="{text}" style="background-color: white">'


def picture_file(root: Path, image: nodes.Element) -> str:
    """A picture that the chapter takes from a file, and not from a cell."""
    path, alt = root / image["uri"], image.get("alt", "")
    if not path.is_file():
        return escape(alt)
    return embedded(path.read_bytes(), mimetypes.guess_type(path)[0] or "", alt)


def still(explorer: nodes.Element) -> str:
    """An explorer as it first appears."""
    [image] = (e["html"] for e in explorer.findall(nodes.Element) if e.get("element") == "img")
    svg = explorer["files"][posixpath.basename(image["src"])]
    return embedded(svg.encode(), "image/svg+xml", image["alt"])
