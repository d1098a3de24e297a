// Tables.
#import "style.typ": *
#import "displays.typ": captioned

#let ledger-entry(label, title) = par(hanging-indent: 1.2em, text(accent, label) + h(0.7em) + title)
#let faint(body) = text(luma(140), body)

// Each cell with the column at which it starts, which cells that span rows push to the right.
// A row of fewer than `count` columns is filled out.
#let in-columns(rows, count: 0) = {
  let (taken, placed) = ((:), ())
  for (y, row) in rows.enumerate() {
    let (x, line) = (0, ())
    for cell in row {
      while taken.at(str(x), default: 0) > y { x += 1 }
      for at in range(x, x + cell.span) { taken.insert(str(at), y + cell.rows) }
      line.push((..cell, x: x, rows: calc.min(cell.rows, rows.len() - y)))
      x += cell.span
    }
    for at in range(x, count).filter(at => taken.at(str(at), default: 0) <= y) {
      line.push((body: [], x: at, span: 1, rows: 1, side: "left", wraps: false, wide: false, stub: false, fill: none))
    }
    placed.push(line)
  }
  placed
}

// Rules above and below, none between the columns. A long table repeats its head on each page.
// A wide one is set smaller, and then in several parts that each repeat the rows' names.
#let book-table(
  tall: false, // whether it has fractions, which are set level with the rest of their row
  repeats: true, // whether its head may be repeated, which in PDF/UA one with a link may not
  splits: true, // whether it may run on to another page
  narrow: false, // whether it surely fits, which saves measuring it
  keys: (),
  thead: (),
  tbody: (),
  tfoot: (),
  number: none,
  caption: none,
) = {
  let count = calc.max(1, ..(thead, tbody, tfoot).map(in-columns).flatten().map(cell => cell.x + cell.span))
  let (thead, tbody, tfoot) = (thead, tbody, tfoot).map(in-columns.with(count: count))
  let rows = thead + tbody + tfoot
  let all = rows.flatten()
  let is-group(row) = count > 1 and row.len() == 1 and row.first().span == count
  let rule(weight) = table.hline(stroke: weight)

  let made(columns) = {
    let cells-of(row, side) = {
      let cells = ()
      for cell in row {
        let kept = columns.filter(x => cell.x <= x and x < cell.x + cell.span)
        if kept == () { continue }
        cells.push(table.cell(
          colspan: kept.len(),
          rowspan: cell.rows,
          fill: cell.fill,
          breakable: cell.rows > 1 or cell.wide,
          align: (left: left, center: center, right: right).at(cell.side) + side,
          ..if is-group(row) { (inset: (top: 0.9em)) },
          if is-group(row) { strong(cell.body) } else { cell.body },
        ))
      }
      cells
    }
    let whole(rows, side) = rows.map(row => cells-of(row, side))
    // As a header, the name of a group of rows is never left at the foot of a page.
    let body = tbody.zip(whole(tbody, if tall { horizon } else { top })).map(((row, cells)) => if is-group(row) {
      table.header(level: 2, repeat: false, ..cells)
    } else { cells })
    let edge = if all.any(cell => cell.fill != none) { 0.6em } else { 0pt }
    table(
      columns: columns.map(x => if all.any(cell => cell.x == x and cell.wide) { 1fr } else { auto }),
      stroke: none,
      inset: (x, _) => (
        left: if x > 0 { 0.6em } else { edge },
        right: if x < columns.len() - 1 { 0.6em } else { edge },
        y: 0.45em,
      ),
      if thead == () { rule(0.7pt) } else {
        table.header(repeat: repeats, rule(0.7pt), ..whole(thead, if tall { horizon } else { bottom }).flatten(), rule(0.4pt))
      },
      ..body.flatten(),
      ..if tfoot != () { (rule(0.4pt), ..whole(tfoot, top).flatten()) },
      rule(0.7pt),
    )
  }
  // For each column, the width below which its cells would run into the next.
  let least() = range(count).map(x => {
    let needs(cell) = if cell.wide { 9em.to-absolute() } else {
      calc.min(width(cell.body), if cell.wraps { 4.5em.to-absolute() } else { 100in })
    }
    let column = all.filter(cell => cell.x == x and cell.span == 1)
    calc.max(0pt, ..column.map(needs)) + 1.2em.to-absolute()
  })
  let parts(widths, room) = {
    let stubs = tbody.at(0, default: ()).filter(cell => cell.stub).map(cell => cell.x)
    let stubs = if stubs == () and count > 2 { (0,) } else { stubs }
    let parts = (stubs,)
    for x in range(count).filter(x => x not in stubs) {
      let full = (..parts.last(), x).map(at => widths.at(at)).sum() > room
      if full and parts.last() != stubs { parts.push(stubs) }
      parts.last().push(x)
    }
    parts.map(array.sorted)
  }

  set par(justify: false, first-line-indent: 0pt, leading: 0.5em)
  set text(size: small)
  let part(at, columns) = block(width: 100%, spacing: 1.3em, breakable: splits, {
    if at == 0 { anchors(keys) }
    if at == 0 and caption != none {
      let words = align(left, captioned(number, caption).body)
      align(center, block(sticky: true, below: 0.8em, words))
    }
    align(center, made(columns))
  })
  if narrow { part(0, range(count)) } else {
    block(width: 100%, spacing: 1.3em, layout(size => {
      let room() = size.width + 1.2em.to-absolute()
      set text(size: 8pt) if least().sum() > room()
      context for (at, columns) in parts(least(), room()).enumerate() { part(at, columns) }
    }))
  }
}
