// Results, questions, exercises and what helps with them.
#import "style.typ": *

#let titled(label, title) = {
  box(strong(label))
  if title != none [ (#title).] else [.]
}

#let statement(label, title, body, kind: none, keys: (), listed-as: none, splits: true) = {
  let looks = if kind == "result" {
    (fill: tint, inset: 10pt)
  } else if kind == "question" {
    (stroke: (left: 1.5pt + accent), inset: (left: 12pt, y: 3pt))
  } else if kind in ("admonition", "margin") {
    (stroke: (left: hairline), inset: (left: 10pt, y: 2pt))
  } else {
    (stroke: (x: hairline), inset: 10pt)
  }
  // A frame is closed only at its two ends, so that it is seen to run on over a page.
  let closed(dy) = if "x" in looks.at("stroke", default: (:)) {
    place(dx: -10pt, dy: dy, line(length: 100% + 20pt, stroke: hairline))
  }
  let edge(open) = if splits and kind == "result" { place[#metadata(open)<result-edge>] }
  block(width: 100%, spacing: 1.3em, breakable: splits, ..looks, {
    set par(first-line-indent: 0pt, spacing: 0.9em)
    set par(justify: false) if kind == "result" // formulas justify badly
    set text(costs: (runt: 1000%)) if kind == "result"
    set text(size: small) if kind == "margin"
    if label == none { closed(-10pt) + anchors(keys) } else { block(sticky: true, width: 100%, below: 0.8em, {
      set par(justify: false)
      closed(-10pt)
      anchors(keys)
      edge(label)
      if listed-as != none { listed("result", listed-as) }
      text(accent, strong(label))
      if title != none { h(0.7em) + strong(title) }
    }) }
    body
    closed(10pt)
    edge(none)
  })
}

// At the foot of a page that ends inside a result, which might otherwise look whole.
#let continues = context {
  let last = query(selector(<result-edge>).before(here())).at(-1, default: (value: none))
  if last.value != none { place(top + right, dy: -1em, text(quiet, size: small, emph[#last.value continues.])) }
}

#let claim(letter, body, sticky: false) = block(
  width: 100%,
  breakable: false,
  sticky: sticky,
  spacing: 0.9em,
  inset: (left: 20pt),
  {
    set par(justify: false, first-line-indent: 0pt)
    if letter != none { h(-20pt) + box(width: 20pt, letter) }
    body
  },
)

#let conclusion(body) = block(width: 100%, spacing: 0.95em, breakable: false, {
  set par(justify: false)
  align(center, body)
})

// A claim that is only a formula. Its lines are centred together.
#let bare-claim(body) = conclusion(block(align(left, body)))

// The standing ends the last line, or has a line of its own if there is no room.
#let fine-print(body, standing: none, sticky: false) = block(width: 100%, sticky: sticky, above: 0.95em, below: 0pt, {
  set par(justify: false)
  set text(size: small)
  body
  if standing != none { [ ] + box() + sym.wj + h(2em) + h(1fr) + sym.wj + box(text(accent, standing)) }
})

// Sentences that the build writes are thick with formulas, which justify badly.
#let shown(body) = {
  set par(justify: false)
  body
}

#let aside(title, body) = block(
  width: 100%,
  spacing: gap,
  stroke: (left: hairline),
  inset: (left: 10pt, y: 2pt),
  block(sticky: true, below: 0.7em, strong(title)) + body,
)

#let quotation(body) = quote(block: true, body)
#let attribution(body) = align(right)[— #body]
#let centred(body) = align(center, body)

#let defined(body) = strong(body)

#let note(number, body) = footnote(numbering: _ => number, body)

// The answer waits at the foot of the page.
#let answer(body) = note("†", [#emph[Answer.] #body])

#let exercise(label, title, body, keys: (), id: none, helps: (), runs: true, splits: true) = block(
  width: 100%,
  spacing: 1.3em,
  inset: (bottom: if helps == () { 0pt } else { 1.2em }),
  breakable: splits,
  {
    anchors(keys)
    listed("exercise", id)
    let head = titled(text(accent, label), title)
    if runs { head + h(0.5em) } else { block(sticky: true, head) }
    body
    let where = helps.map(((name, key)) => [#name, p.~#page-link(key)])
    // It stands in the inset, and so cannot be carried over to a new page.
    place(right, dy: 0.65em, text(size: small, where.join(h(1em))))
  },
)

// A heading that no text runs on from must not be left at the foot of a page.
#let help(label, title, body, keys: (), exercise: none, runs: true) = block(width: 100%, spacing: 1.2em, {
  let head = anchors(keys) + cross-link(exercise, {
    box(text(accent, strong(label)))
    if title != none [ (#title)]
    [, ] + box[p.~#context page-number(std.label(exercise))]
  }) + [.]
  if runs { head + h(0.5em) + body } else { block(sticky: true, head) + body }
})

// Why an option of a multiple choice is right or wrong.
#let option-reason(body) = block(width: 100%, spacing: 0.75em, inset: (left: 1.4em), {
  set par(first-line-indent: 0pt)
  h(-1.4em) + body
})

#let definitions(entries) = {
  set par(first-line-indent: 0pt)
  let items = entries.map(((name, meaning)) => terms.item(name, meaning))
  block(width: 100%, spacing: gap, terms(tight: false, spacing: 0.85em, hanging-indent: 1.5em, ..items))
}

#let bibliography-entry(body) = block(spacing: 0.8em, breakable: false, {
  set text(size: 9.6pt)
  set par(hanging-indent: 1.5em, justify: false, linebreaks: "simple")
  body
})

#let book-index(body) = columns(2, gutter: 1.5em, {
  set text(size: small)
  set par(justify: false, first-line-indent: 0pt)
  body
})

#let index-letter(body) = block(sticky: true, above: 1.3em, below: 0.7em, text(accent, strong(body)))

#let index-entry(term, keys) = block(spacing: leading, context {
  let places = keys.sorted(key: key => locate(label(key)).page())
  let pages = places.dedup(key: key => locate(label(key)).page()).map(page-link)
  par(hanging-indent: 1.2em, (term, ..pages).join(", "))
})
