// Code and figures.
#import "style.typ": *

#let code-size = 7.5pt
#let smallest-code = 6.9pt
#let picture-scale = 0.9 // brings a figure's lettering just below the size of the text

// Code shrinks a little to keep its lines whole. A line that is still too long runs on, indented.
#let stanza(code, longest, lang, keys, ..looks) = block(
  width: 100%,
  breakable: code.split("\n").len() > 16,
  inset: (left: 8pt, y: 2pt),
  ..looks,
  layout(size => {
    anchors(keys)
    let column = 0.60205 // ems, in DejaVu Sans Mono
    let points = calc.min(code-size, calc.max(smallest-code, 0.995 * size.width / longest / column))
    let columns = calc.floor(size.width / points / column)
    show raw: set text(size: points)
    set par(justify: false, first-line-indent: 0pt, leading: 0.62em)
    // Typst keeps two lines together at either end, so only lines that run on need blocks.
    show raw.where(block: true): whole => if longest <= columns {
      par(whole.lines.map(line => line.body).join(linebreak()))
    } else { for line in whole.lines {
      let near-an-end = line.number < 3 or line.count - line.number in (1, 2)
      let body = if line.text == "" { hide[.] } else { line.body }
      if line.text.clusters().len() > columns {
        // No match spans two colours, so a long run of short tokens must break at its signs.
        let signs = if line.text.contains(regex("\S{40}")) { "|[^\w\s]" }
        body = {
          show regex("\S{20}" + signs): run => run + sym.zws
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
    } }
    raw(code, lang: lang, block: true, theme: "code.tmTheme")
  }),
)

// A page may end between two stanzas. If `sticky`, the last stays with what follows.
#let listing(..stanzas, lang: none, output: false, sticky: false, keys: ()) = {
  let (stanzas, blank) = (stanzas.pos(), 1.45 * code-size)
  let longest = calc.max(1, ..stanzas.join("\n", default: "").split("\n").map(line => line.clusters().len()))
  for (at, code) in stanzas.enumerate() {
    let (first, last, lines) = (at == 0, at == stanzas.len() - 1, code.split("\n").len())
    stanza(
      code,
      longest,
      lang,
      if first { keys } else { () },
      above: if not first { blank } else if output { 0.8em } else { gap },
      below: if last { gap } else { blank },
      outset: (bottom: if last { 0pt } else { blank }),
      stroke: if not output { (left: 1.2pt + luma(205)) },
      sticky: if last { sticky and lines <= 16 } else { first and lines < 5 },
    )
  }
}

// Code within a sentence, which may break if it is long.
#let code(text) = {
  show regex("\S{24}"): run => run + box()
  raw(text)
}

// A picture has the `wanted` width if the page allows.
#let picture(path, alt: none, wanted: auto, in-line: false) = {
  let fitted(room) = {
    let natural = measure(image(path, alt: alt))
    let asked = if wanted == auto { picture-scale * natural.width } else if type(wanted) == ratio {
      wanted * room
    } else { wanted }
    let tallest = 6.8in * (natural.width / natural.height)
    image(path, alt: alt, width: calc.min(asked, room, tallest))
  }
  if in-line { context box(fitted(0.9 * text-width)) } else {
    layout(size => align(center, fitted(size.width)))
  }
}

// A simulation's chart, under the sentence that gives its numbers.
#let charted(words, chart) = block(width: 100%, spacing: gap, breakable: false, {
  align(center, par(justify: false, text(size: small, words)))
  block(above: 0.6em, width: 100%, chart)
})

// An explorer's settings and what they give, in the place of its controls.
#let drawn-for(settings, results) = {
  set text(size: if on-slide { 8pt } else { small }, hyphenate: false)
  set par(justify: false, first-line-indent: 0pt, leading: if on-slide { 0.45em } else { 0.55em })
  let column(title, pairs) = block(stroke: (top: hairline), inset: (top: 0.5em), {
    emph(title)
    for (name, value) in pairs { linebreak() + name + h(1em) + h(1fr) + value.replace(regex("^-"), "−") }
  })
  block(above: 0.7em, inset: if on-slide { 0pt } else { (x: 9pt, bottom: 0.7em) }, grid(
    columns: (1fr,) * if on-slide { 1 } else { 2 },
    align: left,
    gutter: if on-slide { 0.6em } else { 2em },
    column([Drawn for], settings),
    column([Result], results),
  ))
}

#let captioned(number, caption) = if caption != none {
  figure.caption({
    if number != none { text(accent, strong(number)) + h(0.7em) }
    caption
  })
}

#let illustration(body, keys: (), number: none, caption: none) = figure(
  anchors(keys) + body,
  kind: image,
  caption: captioned(number, caption),
)

// A figure, here if there is room. If not it heads the next page, and `filling` takes its place.
#let floated(figure, filling, first: "text", last: "text") = {
  let space = (text: leading, display: 1.3em, section: 2em)
  block(width: 100%, above: space.at(first), below: space.at(last), {
    place(top + center, float: true, clearance: if first == "section" { 2.2em } else { 1.7em }, pad(top: 0.7em, figure))
    filling
  })
}

// A paragraph that follows another, even if a block holds one of them.
#let indented(body) = {
  set par(first-line-indent: (amount: indent, all: true))
  body
}
