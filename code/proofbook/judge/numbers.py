"""Numbers are judged by `web/numbers.js`, so that a page needs no Python for them."""

import json
import re
import shutil
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen

from ..syntax.errors import ProofbookError
from .verdicts import Judgement, saying

WEB = Path(__file__).parent / "web"


@cache
def _node() -> Popen[str]:
    if (node := shutil.which("node")) is None:
        raise ProofbookError("Judging a number needs Node.js, but `node` is not on the PATH.")
    return Popen([node, WEB / "command.js"], stdin=PIPE, stdout=PIPE, encoding="utf-8")


def form_of(question: str) -> str:
    """Whether it asks "above" or "below" what, so that >3 means 3, or for "odds" as in 5:9."""
    asks = r"\b(above|below) (?:what|which)\b|\bwhat are (?:\w+ ){1,2}(odds)\b"
    found = re.search(asks, " ".join(question.lower().replace("*", "").split()))
    return found[1] or found[2] if found else ""


def judge_number(text: str, answer: str, rounded: bool, unit: str, form: str) -> Judgement:
    """The page's verdict, by running its script in one Node process."""
    asked = [text, {"answer": answer, "rounded": rounded, "unit": unit, "form": form}]
    print(json.dumps(asked), file=_node().stdin, flush=True)
    verdict = json.loads(next(_node().stdout or iter(()), ""))
    return saying(verdict["right"], verdict["reason"]) if verdict["reason"] else Judgement(True)
