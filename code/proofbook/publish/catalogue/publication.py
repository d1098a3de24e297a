"""What a title page says, and where the book is published."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import BuildError
from .files import read_settings

SUBTITLE = "The core theorems of statistical learning, with executable proofs"
ADDRESS_VARIABLE = "PROOFBOOK_ADDRESS"

_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(/[\w.~%+@/-]*)?", re.ASCII)


def _checked(address: object, setting: str) -> str:
    if address and not _ADDRESS.fullmatch(str(address)):
        raise BuildError(
            f"{setting} should be an address that begins with https:// or http://, "
            f"with no space, accent, ? or #. It is {str(address)[:200]!r}."
        )
    return str(address or "").rstrip("/")


@dataclass(frozen=True)
class Publication:
    """`address` and `repository` are empty until the book is published."""

    title: str
    author: str
    address: str
    repository: str

    @classmethod
    def of(cls, root: Path) -> "Publication":
        """The settings of the book in this folder."""
        config = read_settings(root / "_config.yml")

        def setting(group: str, name: str) -> str:
            values = config.get(group)
            value = values.get(name) if isinstance(values, dict) else None
            return _checked(value, f"{group}.{name} in _config.yml")

        title = str(config.get("title") or "Untitled")
        author = str(config.get("author") or "Anonymous")
        override = _checked(os.environ.get(ADDRESS_VARIABLE), ADDRESS_VARIABLE)
        address = override or setting("html", "baseurl")
        return cls(title, author, address, setting("repository", "url"))

    @property
    def full_title(self) -> str:
        """The title and subtitle."""
        return f"{self.title}: {SUBTITLE}"

    def url(self, path: str = "") -> str:
        """The public address of a file of the site, or nothing while there is none."""
        return self.address and f"{self.address}/{path}"
