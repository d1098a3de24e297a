// Code, figures and tables.
#import "style.typ": *

#let code-size = 7.5pt
#let smallest-code = 6.9pt
#let picture-scale = 0.9 // brings a figure's lettering just below the size of the text

// Code shrinks a little to keep its lines whole. A line that is still too long runs on, indented.
#let listing(code, lang: none, output: false, keys: ()) = block(
  width: 100%,
  above: if output { 0.8em } else { gap },
  below: gap,
  breakable: code.split("\n").len() > 7,
  stroke: if not output { (left: 1.2pt + luma(205)) },
  inset: (left: 8pt, y: 2pt),
  layout(size => {
    anchors(keys)
    let column = width(text(font: "DejaVu Sans Mono", size: 1pt, "m")) / 1pt
    let longest = calc.max(1, ..code.split("\n").map(line => line.clusters().len()))
    let points = calc.min(code-size, calc.max(smallest-code, 0.995 * size.width / longest / column))
    let columns = calc.floor(size.width / points / column)
    show raw: set text(size: points)
    set par(justify: false, first-line-indent: 0pt, leading: 0.62em)
    show raw.where(block: true): whole => for line in whole.lines {
      let near-an-end = line.number < 3 or line.count - line.number in (1, 2)
      let body = if line.text == "" { hide[.] } else { line.body }
      if line.text.clusters().len() > columns {
        body = {
          show regex("\S{20}"): run => run + sym.zws
          body
        }
      }
      let hang = calc.min(line.text.match(regex("^ *")).end + 6, 30) * column * points
      block(
        spacing: 0.62em,
        sticky: near-an-end and line.number < line.count,
        inset: (left: hang),
        h(-hang) + body,
      )
    }
    raw(code, lang: lang, block: true, theme: "code.tmTheme")
  }),
)

#let picture(path, alt: none) = layout(size => {
  let natural = width(image(path, alt: alt))
  align(center, image(path, alt: alt, width: calc.min(picture-scale * natural, size.width)))
})

#let captioned(number, caption) = if caption != none {
  figure.caption({
    if number != none { text(accent, strong(number)) + h(0.7em) }
    caption
  })
}

#let illustration(body, keys: (), floats: false, number: none, caption: none) = figure(
  anchors(keys) + body,
  kind: image,
  caption: captioned(number, caption),
  placement: if floats { auto },
)

// Rules above and below, none between the columns. A long table repeats its head on each page.
#let book-table(
  name: "",
  tall: false, // whether its rows need room for fractions
  keys: (),
  thead: (),
  tbody: (),
  tfoot: (),
  number: none,
  caption: none,
) = {
  let rows = thead + tbody + tfoot
  let count = calc.max(1, ..rows.map(row => row.map(cell => cell.span).sum(default: 0)))
  let is-group(row) = count > 1 and row.len() == 1
  let cells-of(row) = row.map(cell => table.cell(
    colspan: cell.span,
    align: (left: left, center: center, right: right).at(cell.side)
      + if row in thead { bottom } else { top },
    ..if is-group(row) { (inset: (top: 0.9em)) },
    if is-group(row) { strong(cell.body) } else { cell.body },
  ))
  // As a header, the name of a group of rows is never left at the foot of a page.
  let cells(rows) = rows.map(row => if is-group(row) and row in tbody {
    table.header(level: 2, repeat: false, ..cells-of(row))
  } else { cells-of(row) }).flatten()
  let rule(weight) = table.hline(stroke: weight)
  let made = table(
    columns: count,
    stroke: none,
    inset: (x, _) => (
      left: if x > 0 { 0.6em } else { 0pt },
      right: if x < count - 1 { 0.6em } else { 0pt },
      y: if tall { 0.58em } else { 0.45em },
    ),
    if thead == () { rule(0.7pt) } else { table.header(rule(0.7pt), ..cells(thead), rule(0.4pt)) },
    ..cells(tbody),
    ..if tfoot != () { (rule(0.4pt), ..cells(tfoot)) },
    rule(0.7pt),
  )
  // The width below which cells would run into one another.
  let least() = range(count).map(at => {
    let column = rows.filter(row => row.len() == count).map(row => row.at(at))
    let needs(cell) = calc.min(width(cell.body), if cell.wraps { 4.5em.to-absolute() } else { 100in })
    calc.max(0pt, ..column.map(needs)) + 1.2em.to-absolute()
  }).sum() - 1.2em.to-absolute()

  // Judged by rows, since measuring a table sets it a second time and doubles its cost in memory.
  let long = rows.len() > if rows.flatten().any(cell => cell.wraps) { 6 } else { 12 }

  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  set text(size: small)
  set table.cell(breakable: false)
  block(width: 100%, spacing: 1.3em, layout(size => {
    set text(size: 8pt) if least() > size.width
    context if least() > size.width { too-wide("the table that begins \"" + name + "\"") } else {
      block(width: 100%, breakable: long, {
        anchors(keys)
        if caption != none {
          let words = align(left, captioned(number, caption).body)
          align(center, block(sticky: true, below: 0.8em, words))
        }
        align(center, made)
      })
    }
  }))
}
