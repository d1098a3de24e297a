"""LaTeX to HTML and MathML by KaTeX, through one Node process and a cache."""

import hashlib
import json
import sqlite3
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..downloads import node_modules, program
from ..errors import BuildError

SCRIPT = Path(__file__).with_name("typeset.mjs")


class Formula(NamedTuple):
    """LaTeX, and whether it stands on a line of its own."""

    latex: str
    display: bool


class Typesetter:
    """Fills `html` with formulas. Node starts only when one is not in the cache."""

    def __init__(self, folder: Path) -> None:
        self.html: dict[Formula, str] = {}
        self._katex = node_modules() / "katex"
        self._node: subprocess.Popen[str] | None = None
        sources = [*sorted(SCRIPT.parent.glob("*.mjs")), self._katex / "package.json"]
        recipe = b"".join(path.read_bytes() for path in sources)
        folder.mkdir(parents=True, exist_ok=True)
        name = f"formulas-{hashlib.sha256(recipe).hexdigest()[:16]}.sqlite"
        self._cache = sqlite3.connect(folder / name)
        self._cache.execute(
            "CREATE TABLE IF NOT EXISTS formulas (latex, display, html, UNIQUE (latex, display))"
        )

    def typeset(self, formulas: Iterable[Formula]) -> dict[Formula, str]:
        """Typeset a batch, and return KaTeX's complaint about each formula that it refuses."""
        missing = []
        for formula in set(formulas) - self.html.keys():
            query = "SELECT html FROM formulas WHERE latex = ? AND display = ?"
            if row := self._cache.execute(query, formula).fetchone():
                self.html[formula] = row[0]
            else:
                missing.append(formula)
        if not missing:
            return {}
        replies = dict(zip(missing, self._ask(missing), strict=True))
        made = {formula: reply["html"] for formula, reply in replies.items() if "html" in reply}
        self.html |= made
        with self._cache:
            rows = [(*formula, html) for formula, html in made.items()]
            self._cache.executemany("INSERT OR REPLACE INTO formulas VALUES (?, ?, ?)", rows)
        return {formula: reply["error"] for formula, reply in replies.items() if "error" in reply}

    def _ask(self, formulas: list[Formula]) -> list[dict[str, str]]:
        self._node = self._node or subprocess.Popen(
            [program("node"), SCRIPT, self._katex],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self._node.stdin and self._node.stdout
        print(json.dumps(formulas), file=self._node.stdin, flush=True)
        line = self._node.stdout.readline()
        if not line:
            raise BuildError("Node stopped while it was typesetting formulas.")
        replies: list[dict[str, str]] = json.loads(line)
        return replies

    def close(self) -> None:
        """Stop Node and close the cache."""
        self._cache.close()
        if self._node:
            self._node.communicate()
