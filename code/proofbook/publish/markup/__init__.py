"""The directives and roles that print checked objects.

The theme and the scripts rely on this HTML. Every fold is a native `details` element.

    div.box.result#ID           data-kind, data-number; p.box-head, div.claim, p.standing
    div.proof#proof-ID          data-result; div.steps, div.prose-step, p.qed
    div.steps                   div.chain of div.line, with .relation, .formula, .reason and .mark
    details.source              data-module, data-name, data-line
    span.mark                   data-kind: general, special, prose or quoted
    div.box.counterexample      data-number; div.shown
    div.hypotheses              data-result; table.grid
    div.box.question            details.answer
    div.box.exercise#ID         data-number, data-check, data-scratch; details.hint, .solution
      a formula or proof        data-module, data-name
      a number                  data-answer, data-rounded, data-unit, data-form
      a choice or line          data-answer; ol.choices, div.option-reason[data-option]
    a.ref-KIND                  result, exercise, counterexample, chapter, lemma, rule or module
    span.absent                 a reference that a partial build cannot resolve
    p.partial-build             begins each page of a partial build
    back matter                 div.result-map, div.gallery, div.checked, div.book-index

Cells keep MyST-NB's `div.cell`, `div.cell_input` and `div.cell_output`. The page `proofs/NAME.html`
holds a whole module, with a span `#line-N` round each line.
"""

from sphinx.application import Sphinx

EXTENSIONS = [
    *("contents", "proofs", "sources", "counterexamples", "exercises", "gates", "outputs", "index"),
    *("references", "deferred", "backmatter", "citation_style", "checks", "house_rules", "updates"),
    *("loose_links", "choices", "slots", "ledger", "rules"),
]


def setup(app: Sphinx) -> None:
    """Register the directives, the roles and the checks."""
    app.setup_extension("proofbook.publish.tree")
    for name in EXTENSIONS:
        app.setup_extension(f"{__name__}.{name}")
