// Proofs: lines aligned on the relation, each with its reason and the mark of its kind.
#import "style.typ": *
#import "formulas.typ": broken, extent-of, math-line, set-math

#let marks = (general: "✓", special: "◇", prose: "¶", quoted: "§")
#let mark(kind) = text(accent, size: 8.5pt, marks.at(kind))

#let letter-width = 20pt
#let relation-width = 12pt
#let mark-width = 15pt
#let reason-gap = if on-slide { 7pt } else { 12pt }
#let reason-size = if on-slide { 8.8pt } else { small } // a slide is magnified
#let line-gap = 0.36em
#let tall = if on-slide { "\\frac" } else { regex(`\\(frac|sum|prod|int)`.text) } // needs a wider gap

#let tombstone = box(width: 4.7pt, height: 4.7pt, fill: black)
#let as-reason(body) = text(size: reason-size, hyphenate: false, body)
#let reason-width(line) = width(as-reason(stand-in(line.reason)))
#let mark-cell(kind) = box(width: mark-width, align(right, if kind != none { mark(kind) }))

// One step, whose relation stands `indent` from the left. `before` fills that space.
#let step(line, before, indent, full, first: false, sticky: false) = {
  let left = indent + relation-width
  let room = full - left - mark-width
  let (..above, last) = broken(line.formula, room)
  let reason = as-reason(line.reason)
  let beside = last.width + reason-gap + reason-width(line) <= room
  let lead = before + box(width: relation-width, line.relation)
  let spacing = if tall in line.formula.latex { 1.6 * line-gap } else { line-gap }
  let sticky = sticky or (first and beside and above == ())
  block(width: 100%, spacing: spacing, breakable: false, sticky: sticky, {
    for formula in above {
      math-line(spacing: line-gap, lead + formula.body)
      lead = h(left)
    }
    let right-side = h(1fr) + if beside { reason } + mark-cell(line.kind)
    math-line(spacing: line-gap, lead + last.body + right-side)
    if not beside {
      set par(justify: false, leading: 0.45em)
      let inset = (left: letter-width, right: mark-width, bottom: 0.3em)
      block(width: 100%, above: if on-slide { 0.3em } else { spacing }, inset: inset, align(right, reason))
    }
  })
}

// A chain never leaves its first or its last line alone on a page.
#let chain(lines, ends-proof: false) = block(width: 100%, above: 0.8em, below: 0.9em, layout(size => {
  let (start, ..steps) = lines
  if ends-proof { steps.last().reason += sym.wj + h(0.9em) + sym.wj + tombstone }
  let letter-width = calc.max(letter-width, width([#start.letter]) + 5pt) // room for "(vii)"
  let letter = anchors(start.keys) + box(width: letter-width, start.letter)
  let opening = broken(start.formula, size.width - letter-width)
  let needs(line) = {
    let formula = extent-of(set-math(line.formula.whole))
    formula.width + reason-gap + reason-width(line) + relation-width + mark-width
  }
  let crowded(indent) = steps.filter(line => indent + needs(line) > size.width).len()

  // A short left side shares the first step's line, unless that pushes a reason down.
  let narrow = letter-width + 10pt
  let wide = letter-width + opening.first().width + 4pt
  let brief = opening.first().width < 30pt and not on-slide // too little for a line of its own
  let shares = steps != () and wide < size.width / 3 and crowded(wide) <= crowded(narrow) + int(brief)
  let shares = shares and (wide < 0.17 * size.width or crowded(wide) == 0)
  if not shares {
    for (at, formula) in opening.enumerate() {
      let lead = if at == 0 { letter } else { h(letter-width) }
      math-line(spacing: line-gap, sticky: steps != (), lead + formula.body)
    }
  }
  let indent = if shares { wide } else { narrow }
  for (at, line) in steps.enumerate() {
    let before = if shares and at == 0 { letter + opening.first().body + h(4pt) } else { h(indent) }
    step(line, before, indent, size.width, first: shares and at == 0 and steps.len() > 1, sticky: at == steps.len() - 2)
  }
}))

#let prose-step(kind, body, sticky: false) = block(width: 100%, spacing: if on-slide { 0.9em } else { 1.1em }, sticky: sticky, {
  block(sticky: true, below: 0pt, width: 100%, place(right, mark(kind)))
  block(above: 0pt, width: 100%, inset: (right: mark-width), body)
})

#let setting(body) = block(width: 100%, spacing: 0.9em, sticky: true, par(justify: false, body))
#let lead-in(body) = block(width: 100%, above: 0.9em, sticky: true, par(body))
#let kept-with-next(body) = block(width: 100%, sticky: true, body)
#let kept-whole(body) = block(width: 100%, breakable: false, body)
#let proof-label(body) = emph(body) + h(0.2em)

#let qed() = sym.wj + h(1em) + sym.wj + h(1fr) + sym.wj + tombstone

// After a table or a listing the end mark takes no room of its own, so it cannot be carried over to a new page.
#let proof(body, ended: true) = block(width: 100%, above: gap, below: 1.4em, {
  body
  if not ended { place(right, dx: -1pt, dy: 0.5em, tombstone) + v(0.5em) }
})
