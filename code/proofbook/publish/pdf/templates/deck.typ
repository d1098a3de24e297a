// Slides. The page is small, so that the book's own type sizes fill it: 10.5pt here is 22.5pt on
// a slide 7.5 inches high. One point is 20/7 of the pixels of layout.py and deck.css.
#import "book.typ": *

#let side = 16pt
#let room = 198pt // under the heading

#let deck(title, body) = {
  set document(title: title, date: none)
  set page(width: 448pt, height: 252pt, margin: (x: side, top: 12pt, bottom: 0pt))
  set text(font: fonts, size: body-size, lang: "en", region: "gb", hyphenate: false, overhang: false)
  set par(leading: leading, spacing: 1em)
  set smartquote(enabled: false)
  set figure(numbering: none, gap: 0.6em)
  show math.equation: set text(weight: 400)
  show heading: it => text(accent, size: 15pt, weight: "regular", it.body)
  body
}

#let origin(body) = block(text(quiet, size: small, body))
#let caption(body) = block(text(size: small, body))
#let large(body) = text(size: 1.25em, body)
#let later(shown, body) = block(width: 100%, if shown { body } else { hide(body) })
#let reply(body) = block(width: 100%, stroke: (left: 1.5pt + rgb("#1f6e50")), inset: (left: 12pt, y: 3pt), body)

// An explorer's settings, in the room that its controls take in the browser.
#let settings(rows, body) = layout(size => {
  block(height: calc.max(36pt + rows * 12.6pt, measure(body, width: size.width).height), align(bottom, body))
})

// A picture shrinks into the height that is left for it, down to a third of the slide.
#let fitted(picture, width, height) = {
  let share = calc.max(height, room / 3) / measure(picture, width: width).height
  align(center, block(width: calc.min(1, share) * width, picture))
}

#let arranged(kind, width, parts) = if kind in ("above", "below") {
  let (picture, words) = parts
  let left = room - 9pt - measure(words, width: width).height
  stack(dir: if kind == "above" { ttb } else { btt }, spacing: 8pt, fitted(picture, width, left), words)
} else if kind == "beside" {
  let (picture, words) = parts
  grid(columns: (245pt, 1fr), gutter: 8pt, align: horizon, fitted(picture, 245pt, room - 1pt), words)
} else { parts.first() }

// One page for each stage. `columns` gives a stage's figure and words.
#let slide(title, number, stages, kind, columns) = for stage in range(stages + 1) {
  page(layout(size => {
    let body = arranged(kind, size.width, columns(stage))
    let head = if stage == 0 { heading(title) } else { heading(outlined: false, title) }
    let whole(lead) = if kind == "opening" {
      show heading: it => text(accent, size: 24pt, weight: "regular", it.body)
      pad(x: 22pt, top: 56pt, head + block(above: 10pt, line(length: 100%, stroke: 0.7pt + accent)) + body)
    } else {
      stack(spacing: 14pt + lead, head, body)
    }
    let spare = room + 24pt - measure(whole(0pt), width: size.width).height
    if stage == stages [#metadata((number, -spare / 13.5pt))<excess>]
    place(top + right, dy: 230pt, text(quiet, size: 7pt, str(number)))
    place(block(width: 100%, height: 1000pt, whole(calc.max(0pt, spare) / 3)))
  }))
}
