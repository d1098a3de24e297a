"""Reading back the words that say which letters are constants, vectors, functions or events.

E[XY] = X E[Y] is true only if the page says that X is a constant. So these words are parsed, apart
from the code that writes them. A letter that they pass over reads as a real random variable if it
is a capital or an ε, and is otherwise a fault.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from ..results import printed as printing
from ..results.numbered import Part, lines_of, mentioned
from ..results.special import Family
from ..syntax import families
from ..syntax.legend import let
from ..syntax.nodes import Node, walk
from ..syntax.printing import sentence
from ..syntax.terms import Event, Function, Symbol
from .readback import Misprint

_NAMES = r"\$[^$]+\$(?:(?:, | and )(?:…, )?\$[^$]+\$)*"
_NOUN = r"[a-z][a-z1 ]+?(?:(?<= to) \$[^$]+\$)?"
_CLAUSE = re.compile(rf"({_NAMES}) (?:be |is |are )?(?:an? )?({_NOUN})(?:, (?:and )?|\.$)")
_PHRASE = re.compile(rf"({_NOUN}) ({_NAMES})")
_PLAIN = "random variable"


def _singular(noun: str) -> str:
    return re.sub(r"s( from |$)", r"\1", noun.replace("matrices", "matrix"), count=1)


def _said(text: str) -> Iterator[tuple[str, str]]:
    """Each letter and its noun, in a sentence or in a phrase such as "constants a and b"."""
    if text.startswith(("Let $", "Here $")):
        clauses = _CLAUSE.findall(rest := text.partition(" ")[2])
        unread = _CLAUSE.sub("", rest)
    else:
        phrase = _PHRASE.fullmatch(text)
        clauses, unread = ([(phrase[2], phrase[1])], "") if phrase else ([], text)
    if unread:
        raise Misprint(f"{text} is printed, and cannot be read back at “{unread}”.")
    for names, noun in clauses:
        yield from ((name, _singular(noun)) for name in re.findall(r"\$[^$]+\$", names))


def _kind(letter: Symbol | Function) -> str:
    match letter:
        case Function():
            return "function"
        case Event():
            return "event"
        case families.Size():
            return "positive whole number"
        case families.Index():
            return f"whole number from 1 to {sentence(letter.over)}"
    sort = letter[1].sort if isinstance(letter, families.Family) else letter.sort
    if sort == "scalar":
        return _PLAIN if letter.random else "constant"
    return f"{'random' if letter.random else 'constant'} {sort}"


def _looks_random(name: str) -> bool:
    head = re.sub(r"\$|\\(hat|bar|tilde)\{", "", name)
    return head[0].isupper() or head.startswith(r"\varepsilon")


def read_kinds(texts: Iterable[str], nodes: Sequence[Node], known: Container[object] = ()) -> None:
    """Require the texts to give each letter in the nodes its kind, unless it is already `known`."""
    said = [pair for text in texts if text for pair in _said(text)]
    indices = [node for node in walk(*nodes) if isinstance(node, families.Index)]
    evident = {*indices, *(index.over for index in indices)}  # as i and n are under a Σ
    for letter in walk(*nodes):
        if isinstance(letter, Symbol | Function):
            name = sentence(letter[1] if isinstance(letter, families.Family) else letter)
            nouns = {noun for each, noun in said if each == name}
            if not nouns and (letter in known or letter in evident):
                continue
            read = nouns or {_PLAIN if _looks_random(name) else "letter of no stated kind"}
            if _kind(letter) not in read:
                raise Misprint(
                    f"{name} is checked as “{_kind(letter)}”, but reads as “{min(read)}”. "
                    "This is a fault in the printer; please report it."
                )


def letters_in(*subjects: Part | Node) -> str:
    """The sentence that introduces the subjects' letters, once it has been read back."""
    text = printing.letters_in(*subjects)
    read_kinds([text], mentioned(*subjects))
    return text


def letters_in_proof(part: Part, besides: Sequence[Part], legend: printing.Legend) -> str:
    """The same for the letters that a proof adds. There a function is known by its brackets."""
    before = dict(legend)
    text = printing.letters_in_proof(part, besides, legend)
    kept = (each for each in before.items() if each in legend.items() and " = " not in each[1])
    earlier = [let({noun: [f"${name}$"]}) for name, noun in kept]
    if not isinstance(part, Family):
        nodes = lines_of(part)
        functions = [node for node in walk(*nodes) if isinstance(node, Function) and besides]
        read_kinds([text, *earlier], nodes, {*walk(*mentioned(*besides)), *functions})
    return text
