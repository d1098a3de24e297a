// Formulas in the text and on display. Each has its LaTeX as its alternative text.
#import "style.typ": *

#let smallest-percent = int(sys.inputs.at("smallest-percent", default: 50))
#let tallest = 0.95 * (trim.height - margin.top - margin.bottom)

// A formula in a box as tall as its ink, on the baseline of the line.
#let boxed(body, ..options) = box(..options, {
  set par(leading: 0pt)
  set text(top-edge: "bounds", bottom-edge: "bounds")
  math.equation(alt: "part", body)
})

// What mathematics/mathml.py calls, beside Typst's own functions.
#let helpers = (
  atop: (above, below) => math.vec(delim: none, gap: 0.3em, above, below),
  negated: body => math.cancel(body, angle: 25deg, length: 1em, stroke: 0.045em),
  slash: $#h(0.15em)\/#h(-0.65em)$.body,
  phantom: hide,
  coloured: (colour, body) => text(fill: colour, body),
  sized: (size, body) => text(size: size, body),
  lifted: body => text(baseline: -0.2em, body), // Typst hangs a sum's subscript lower than TeX does
  ruled: (width, height) => box(width: width, height: height, fill: black),
  raised: (body, by) => boxed(body, baseline: -by),
  lapped: (body, share) => context {
    let wide = width(boxed(body))
    h(share * wide) + boxed(body) + h(-(1 + share) * wide)
  },
  enclosed: (body, notation, fill: none) => if "strike" in notation {
    let (up, down) = ("updiagonal" in notation, "downdiagonal" in notation)
    math.cancel(body, inverted: not up, cross: up and down, angle: if up or down { auto } else { 90deg })
  } else {
    let named = (box: "left right top bottom", actuarial: "top right", phasorangle: "left bottom")
    let sides = named.at(notation, default: notation).split().map(side => (side, 0.04em))
    boxed(body, inset: 0.3em, fill: fill, stroke: sides.to-dict())
  },
)
#let set-math(source) = eval(source, mode: "math", scope: helpers).body

// Without leading, Typst gives a tall formula its full height and keeps it clear of the next line.
#let set-large(latex, body) = box({
  set par(leading: 0pt)
  math.equation(alt: latex, math.display(body))
})

// Of a copy, for the reason given at `stand-in`.
#let extent-of(body) = measure(set-large("", body))

// Fills lines with the pieces of a formula, cutting only where the rank is at most `worst`.
#let filled(pieces, worst, room, indent) = {
  let groups = ()
  for (rank, piece) in pieces {
    let body = set-math(piece)
    if groups == () or rank <= worst { groups.push(body) } else { groups.last() += body }
  }
  let fits(body, at) = extent-of(body).width <= room - if at > 0 { indent } else { 0pt }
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

// A formula as lines that fit the room, all but the first of them indented. Each line has a body
// and a width. Needs a context.
#let broken(formula, room, indent: 1.5em) = {
  let whole = set-math(formula.whole)
  let (extent, indent) = (extent-of(whole), indent.to-absolute())
  // What cannot be broken to fit, such as a matrix or a long derivation, is set smaller.
  for percent in range(100, smallest-percent - 1, step: -5) {
    let (share, wide) = (percent * 1%, room * 100 / percent)
    if extent.height * share > tallest { continue }
    let lines = if extent.width <= wide { (whole,) }
    for worst in formula.pieces.map(array.first).sorted().dedup() {
      if lines == none { lines = filled(formula.pieces, worst, wide, indent) }
    }
    if lines == none { continue }
    return lines.enumerate().map(((at, line)) => {
      let body = if at == 0 { set-large(formula.latex, line) } else { h(indent) + set-large("continued", line) }
      (body: text(size: share * 1em, body), width: share * extent-of(line).width + calc.min(at, 1) * indent)
    })
  }
  let size = if smallest-percent == 50 { "half" } else { str(smallest-percent) + "% of" }
  ((body: too-wide("the formula $" + formula.latex + "$, even at " + size + " its size,"), width: 0pt),)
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
    let widest = calc.max(..lines.map(line => line.width))
    for (at, line) in lines.enumerate() {
      let tag = if at == lines.len() - 1 and number != none { h(1fr) + number }
      math-line(spacing: 0.35em, h((size.width - widest) / 2) + line.body + tag)
    }
  }),
)

// A claim within a sentence. It stays on one line if a line of a result's box can hold it.
#let claimed(formula) = context broken(formula, text-width - 46pt).map(line => line.body).join(linebreak())

// Typst lets a formula overhang its line. A fraction could then touch the next, so it gets room:
// a little for a ratio of whole numbers, and otherwise its full height.
// The lines of a slide stay evenly spaced, as they are in the browser.
#let stacked = regex(`\\([dtc]?frac|[dt]?binom|begin|left\b|[bB]ig+[lr]?\b)`.text)
#let slight = regex(`\\t?frac(\d\d|\{\d+\}\{\d+\})`.text)

// A formula in running text. It has pieces only if Typst's own breaks may not be enough.
#let inline(formula) = if formula.pieces == () {
  let deep = not on-slide and stacked in formula.latex
  let tall = deep and stacked in formula.latex.replace(slight, "")
  set text(bottom-edge: -0.2em) if deep
  set text(top-edge: "bounds", bottom-edge: "bounds") if tall
  math.equation(alt: formula.latex, set-math(formula.whole))
} else {
  claimed(formula)
}
