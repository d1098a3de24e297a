// Formulas in the text and on display. Each has its LaTeX as its alternative text.
#import "style.typ": *

#let m(latex, formula) = math.equation(alt: latex, formula.body)
#let brief(latex, formula) = box(m(latex, formula))

// Without leading, Typst gives a tall formula its full height and keeps it clear of the next line.
// Aligned rows need leading between them, so they get the height back as an inset.
#let set-large(latex, body) = {
  let rows = "{aligned}" in latex
  box(inset: (y: if rows { 0.4em } else { 0pt }), {
    set par(leading: if rows { 0.7em } else { 0pt })
    math.equation(alt: latex, math.display(body))
  })
}

// Fills lines with the pieces of a formula, cutting only where the rank is at most `worst`.
#let filled(pieces, worst, room, indent) = {
  let groups = ()
  for (rank, piece) in pieces {
    if groups == () or rank <= worst { groups.push(piece.body) } else { groups.last() += piece.body }
  }
  let fits(body, at) = width(set-large("", body)) <= room - if at > 0 { indent } else { 0pt }
  let lines = ()
  for group in groups {
    if lines != () and fits(lines.last() + group, lines.len() - 1) {
      lines.last() += group
    } else {
      // An empty symbol keeps the spacing of a sign that begins a line.
      let line = if lines == () { group } else { math.class("normal", box()) + group }
      if not fits(line, lines.len()) { return none }
      lines.push(line)
    }
  }
  lines
}

// A formula as lines that fit the room, all but the first of them indented. Needs a context.
#let broken(formula, room, indent: 1.5em) = {
  let one = set-large(formula.latex, formula.whole.body)
  if width(one) <= room { return (one,) }
  for worst in formula.pieces.map(array.first).sorted().dedup() {
    let lines = filled(formula.pieces, worst, room, indent.to-absolute())
    if lines != none {
      let more = lines.slice(1).map(line => h(indent) + set-large("continued", line))
      return (set-large(formula.latex, lines.first()), ..more)
    }
  }
  (too-wide("the formula $" + formula.latex + "$, which has no place to break,"),)
}

// A line of mathematics, as tall as its tallest symbol and never shorter than a line of text.
#let math-line(body, ..options) = block(width: 100%, breakable: false, ..options, {
  set par(justify: false, first-line-indent: 0pt)
  par(box(height: 1.1em, baseline: 0.28em) + body)
})

#let displayed(formula, number: none, keys: ()) = block(
  width: 100%,
  spacing: 1em,
  breakable: false,
  layout(size => {
    anchors(keys)
    let room = size.width - if number == none { 0pt } else { 2 * width([#number~]) }
    let lines = broken(formula, room)
    let widest = calc.max(..lines.map(width))
    for (at, line) in lines.enumerate() {
      let tag = if at == lines.len() - 1 and number != none { h(1fr) + number }
      math-line(spacing: 0.35em, h((size.width - widest) / 2) + line + tag)
    }
  }),
)

// A claim within a sentence. It stays on one line if a line of a result's box can hold it.
#let claimed(formula) = context broken(formula, text-width - 46pt).join(linebreak())
