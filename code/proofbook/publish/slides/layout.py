"""A deck's nodes as slides, each a heading, at most one figure, and some words."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from docutils import nodes

from ..errors import BuildError
from ..tree.elements import block, paragraph
from ..tree.kinds import Block, Box, Chain, Picture, Setting, Table
from ..tree.writer import ancestors, place

# In pixels of a slide 1280 wide, as in `deck.typ` and `deck.css`.
WIDTH, BESIDE, HEIGHT = 1188, 700, 550
LINE, ROW = 75, 50  # the characters in a line across a slide, and its height with its margin
FEW = 450  # characters: a slide of fewer words, and nothing else, is set larger
CHART = 1.6  # how much a cell's small picture is enlarged


def having(node: Any, name: str) -> list[Any]:
    """The elements of an HTML class."""
    return [each for each in node.findall(nodes.Element) if name in each["classes"]]


def _shape(picture: Any) -> float:
    """Its width over its height."""
    return float(picture["html"].get("width", 3)) / float(picture["html"].get("height", 2))


def _size(picture: Any, room: float, most: float = WIDTH) -> None:
    """Make a picture as large as fits, as a share of its column."""
    picture["width"] = f"{100 * min(room, most, HEIGHT * _shape(picture)) / room:.1f}%"
    picture["html"] = picture["html"] | {"style": f"width: {picture['width']}"}


def _order_clicks(words: Block) -> None:
    """Number the clicks. In print only an answer or a {next} turns the page."""
    waiting = False  # a question that follows some lines comes after them
    for each in words.findall(nodes.Element):
        asks = "question" in each["classes"] and each.parent is words
        if "step" in each["classes"] or (waiting and asks):
            each["classes"].append("fragment")
            waiting = True
    for click, each in enumerate(having(words, "fragment")):
        each["html"] = each["html"] | {"data-fragment-index": str(click)}
    for stage, each in enumerate(having(words, "later"), 1):
        each["stage"] = stage


def _explorer(figure: Any, words: Block) -> Any:
    """The live picture. Its controls go under the words, or in print its settings."""
    [stage], [console] = having(figure, "stage"), having(figure, "console")
    settings = block("div.settings", paragraph(*having(figure, "still-settings")), console)
    choices = (ceil(len(each[1]) / 2) for each in having(console, "choice"))
    settings["rows"] = sum(choices) + len(having(console, "slider"))
    words += settings
    _size(picture := stage.next_node(Picture), BESIDE)
    stage["html"] = stage["html"] | {"style": picture["html"].pop("style")}
    return stage


def _with_figure(figure: Any, words: Block) -> Block:
    """The figure above the words or beside them, whichever leaves it larger.

    It has its caption only if there are no other words. One in an answer comes under its question,
    and waits for its click.
    """
    column, picture = block("div.picture"), figure.next_node(Picture)
    for later in [each for each in ancestors(figure) if "stage" in each][:1]:
        column["stage"], column["html"] = later["stage"], dict(later["html"])
        column["classes"].append("fragment")
    (gone := figure.parent if "called" in figure.parent["classes"] else figure).parent.remove(gone)
    if having(figure, "console"):
        column += _explorer(figure, words)
        return block("div.body.explorer.beside", column, words, data_explorer="")
    if not words.children and (caption := figure.next_node(nodes.caption)):
        label = [nodes.strong("", f"{figure['label']} ")] if figure.get("label") else []
        words += paragraph(*label, *caption.children, style="caption")
    lines = sum(ceil(len(each.astext()) / LINE) for each in words.findall(nodes.paragraph))
    stacked = having(words, "caption") or (HEIGHT - ROW * lines) * _shape(picture) > BESIDE
    where = "beside" if not stacked else "below" if "stage" in column else "above"
    picture["width"], picture["html"] = "100%", picture["html"] | {"style": ""}
    column += picture
    return block(f"div.body.{where}", column, words)


def _drop_repeated_origins(words: Block) -> None:
    """An origin holds until something sets a scene of its own."""
    standing = ""
    for each in list(words.findall(nodes.Element)):
        if isinstance(each, nodes.paragraph) and "origin" in each["classes"]:
            if each.astext() == standing:
                each.parent.remove(each)
            standing = each.astext()
        elif isinstance(each, Setting | Table | Box):
            standing = ""


def _slide(title: Any, *content: Any) -> Block:
    words = block("div.words", *content)
    for picture in list(words.findall(Picture)):
        if type(picture.parent) is nodes.paragraph and len(picture.parent) == 1:
            picture.parent.parent.replace(picture.parent, nodes.figure("", picture))
        else:
            _size(picture, WIDTH, CHART * float(picture["html"].get("width", WIDTH)))
    _drop_repeated_origins(words)
    _order_clicks(words)
    figures = [each for each in words.findall(nodes.figure) if each.next_node(Picture)]
    if (count := sum(len([*each.findall(Picture)]) for each in figures)) > 1:
        raise BuildError(f"{place(title)}: This slide has {count} figures. Give each its own.")
    if figures:
        return block("section", title, _with_figure(figures[0], words))
    dense = words.next_node(lambda e: isinstance(e, Chain | Table | Picture | nodes.literal_block))
    if not (dense or having(words, "result")) and len(words.astext()) < FEW:
        words["classes"].append("large")
    return block("section", title, block("div.body", words))


def _slides(title: Any, *content: Any) -> Iterator[Block]:
    """One slide, or one for each part of a statement that is spread out. All have the notes."""
    notes = [each for node in content for each in having(node, "notes")]
    whole = block("div", *content)
    for each in notes:
        each.parent.remove(each)
    groups: list[list[Any]] = [[]]
    for node in whole.children:
        groups[-1].append(node)
        for part in list(
            node.findall(lambda each: isinstance(each, Box) and each.get("continues"))
        ):
            part.parent.remove(part)
            groups.append([part])
    for group in groups:
        made = _slide(title.deepcopy(), *group)
        spoken = [child.deepcopy() for each in notes for child in each.children]
        made += [block("aside.notes", *spoken)] if spoken else []
        yield made


def arranged(content: list[Any], book: str) -> Block:
    """Each heading starts a slide. The first one names the book."""
    starts = [at for at, each in enumerate(content) if each.get("element") in ("h1", "h2")]
    groups = [content[at:end] for at, end in zip(starts, [*starts[1:], None], strict=True)]
    groups[0].append(paragraph(nodes.Text(book), style="origin"))
    return block("div.slides", *(slide for group in groups for slide in _slides(*group)))
