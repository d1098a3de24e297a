"""An explorer's HTML. The controls are in the page from the start, so that nothing shifts."""

from functools import partial
from typing import Any

from docutils import nodes

from ..tree.elements import block, inline, rich
from ..tree.kinds import Block, Inline, Picture


def _slider(control: dict[str, Any]) -> Inline:
    limits = {"min": control["low"], "max": control["high"], "step": control["step"]}
    shown = {"aria_hidden": "true", "data_digits": control["digits"]}
    return inline(
        "label.slider",
        inline("span", control["name"]),
        inline("input", type="range", name=control["symbol"], value=control["start"], **limits),
        inline("span.amount", control["text"], **shown),
    )


def _choice(control: dict[str, Any]) -> Block:
    radio = partial(inline, "input", type="radio", name=control["symbol"])
    buttons = (
        inline("label", radio(value=index, checked=index == control["start"]), option)
        for index, option in enumerate(control["options"])
    )
    name = inline("span", control["name"], aria_hidden="true")
    options = block("div", *buttons, role="radiogroup", aria_label=control["name"])
    return block("div.choice", name, options)


def _console(found: dict[str, Any]) -> Block:
    """The readouts and the controls, which stay disabled until the script has loaded."""
    readouts = (
        block(
            "div",
            inline("dt", each["name"]),
            inline("dd", each["text"], data_digits=each["digits"]),
        )
        for each in found["readouts"]
    )
    controls = ((_choice if "options" in each else _slider)(each) for each in found["controls"])
    return block(
        "form.console.served.web-only",
        block("dl.readouts", *readouts),
        block("fieldset", *controls, disabled=True, aria_label="Settings of the figure"),
        inline("p.visually-hidden", role="status"),
        autocomplete="off",
    )


def _settings(found: dict[str, Any]) -> Inline:
    """What the controls and readouts would say, for a reader who has only the still."""
    values = [[(e["name"], e["text"]) for e in found[kind]] for kind in ("controls", "readouts")]
    settings, results = (", ".join(map("\N{NBSP}=\N{NBSP}".join, pairs)) for pairs in values)
    said = inline("span.still-settings", f" Settings: {settings}. Results: {results}.")
    said["values"] = values  # for print, which sets them out under the picture
    return said


def explorer_figure(name: str, found: dict[str, Any], folder: str) -> nodes.figure:
    """The numbered figure, whose label is explore-NAME. Its files are in `folder`."""
    still = Picture.of(src=f"{folder}/{found['still']}", alt=found["alt"], **found["size"])
    still["content"], still["mime"] = found["files"][found["still"]].encode(), "image/svg+xml"
    return nodes.figure(
        "",
        block("div.stage", still, data_module=f"{folder}/{found['module']}"),
        _console(found),
        nodes.caption("", "", *rich(found["caption"]), _settings(found)),
        names=[f"explore-{name}"],
    )
