"""Records as BibTeX, CSL-JSON, RIS and APA text. Each format takes a batch, and gives one each."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import pypandoc
import rispy
import yaml

from ...edition import YEAR
from ..book import locate
from ..catalogue import Catalogue, Publication
from ..errors import BuildError
from ..escaping import latex
from .records import Record, record


def _pandoc(records: Sequence[Record], to: str, *options: str) -> str:
    text: str = pypandoc.convert_text(
        json.dumps(records),
        to,
        format="csljson",
        extra_args=["--wrap=none", "--eol=lf", *options],
        verify_format=False,
    )
    return text.strip()


def bibtex(records: Sequence[Record]) -> list[str]:
    """BibTeX's own styles print no `url`, and no booktitle for pandoc's @inbook."""
    text = re.sub(r"(?m)^@inbook", "@incollection", _pandoc(records, "bibtex"))
    text = re.sub(r"(?m)^  url = \{(.*)\}", lambda e: f"  note = {{{latex(e[1])}}},\n{e[0]}", text)
    return re.split(r"\n+(?=@)", text)


def _json(records: Sequence[Record]) -> str:
    return json.dumps(records, indent=2, ensure_ascii=False)


def csl_json(records: Sequence[Record]) -> list[str]:
    """A CSL-JSON file is a list."""
    return [_json([each]) for each in records]


class _RisWriter(rispy.RisWriter):
    def set_header(self, count: int) -> str:
        """RIS has no number above a record."""
        return ""


def _ris(source: Record) -> str:
    fields = {
        "type_of_reference": "CHAP" if source["type"] == "chapter" else "BOOK",
        # The first comma ends a surname, so a group's name has only one, at its end.
        "authors": [author["literal"].replace(",", "") + "," for author in source["author"]],
        "title": source["title"],
        "secondary_title": source.get("container-title"),
        "publisher": source["publisher"],
        "edition": source["edition"],
        "year": str(YEAR),
        "urls": [source["URL"]] if "URL" in source else None,
    }
    given = {name: value for name, value in fields.items() if value}
    return str(rispy.dumps([given], implementation=_RisWriter)).strip("\n")


def ris(records: Sequence[Record]) -> list[str]:
    """What EndNote, Mendeley and Zotero import."""
    return list(map(_ris, records))


def apa(records: Sequence[Record]) -> list[str]:
    """An entry of a reference list, as plain text."""
    style = Path(__file__).with_name("apa.csl")
    return _pandoc(records, "plain", "--citeproc", f"--csl={style}").split("\n\n")


FORMATS: dict[str, Callable[[Sequence[Record]], list[str]]] = {
    "apa": apa,
    "bibtex": bibtex,
    "csl-json": csl_json,
    "ris": ris,
}


def citation_file(source: Record) -> str:
    """CITATION.cff, from the book's record. Its top level is the software, as CFF requires."""

    def work(licence: str) -> dict[str, object]:
        authors = [{"name": author["literal"]} for author in source["author"]]
        address = {"url": source["URL"]} if "URL" in source else {}
        return {"title": source["title"], "authors": authors, "license": licence, **address}

    contents = {
        "cff-version": "1.2.0",
        "message": "Please cite the book, as given under preferred-citation.",
        **work("MIT"),
        "version": source["edition"],
        "preferred-citation": {
            "type": "book",
            **work("CC-BY-4.0"),
            "edition": source["edition"],
            "year": YEAR,
        },
    }
    text = yaml.safe_dump(contents, sort_keys=False, allow_unicode=True, width=200)
    return f"# Written by `proofbook cite --format cff`.\n{text}".strip()


def citation(folder: Path, names: Sequence[str], format: str) -> str:
    """`proofbook cite`, for the book in this folder or else the packaged one."""
    root, _ = locate(folder)
    if format == "cff" and names:
        raise BuildError("CITATION.cff describes the whole book, so it takes no id.")
    book = Publication.of(root)
    entries = dict.fromkeys(map(Catalogue(root).find, names)) if names else {}
    records = [record(book, entry) for entry in entries] or [record(book, None)]
    if format == "cff":
        return citation_file(records[0])
    return _json(records) if format == "csl-json" else "\n\n".join(FORMATS[format](records))
