// The book: its page, its type and its front matter. The manuscript imports everything from here.
#import "style.typ": *
#import "divisions.typ": *
#import "formulas.typ": *
#import "proofs.typ": *
#import "boxes.typ": *
#import "displays.typ": *
#import "tables.typ": *

#let title-page(about) = page(header: none, footer: none, {
  set par(justify: false, first-line-indent: 0pt)
  set text(hyphenate: false)
  show title: set text(size: 44pt, weight: "regular")
  show title: set par(leading: 0.36em)
  v(1.1in)
  title(about.title.split(", ").join([,\ ]))
  block(above: 30pt, below: 24pt, line(length: 100%, stroke: 0.8pt + accent))
  block(width: 4in, text(size: 16pt, style: "italic", about.subtitle))
  v(1fr)
  block(text(size: 13pt, about.author))
  block(above: 1.1em, text(accent, size: 13pt, spaced-caps[Edition #about.edition]))
})

// The files themselves, and how to use them.
#let running-the-code(attached) = {
  for (name, path) in attached {
    let (mime-type, description) = if name.ends-with(".whl") {
      ("application/zip", "The package that the notebooks need")
    } else { ("application/x-ipynb+json", "A chapter, as a Jupyter notebook") }
    pdf.attach("/" + name, read(path, encoding: none), mime-type: mime-type, description: description)
  }
  let wheel = attached.find(file => file.name.ends-with(".whl"))
  if wheel != none [
    *Running the code.* Attached to this PDF are a Jupyter notebook of each chapter, and the Python
    package that they need. Save them into one folder from the attachments panel of a PDF viewer,
    such as that of Firefox or Acrobat Reader. Then, in that folder, with Python~3.11 or later:

    #listing("pip install \"./" + wheel.name + "[notebook]\" jupyterlab\njupyter lab")

    A notebook holds every listing of its chapter, with the setting up and the code of the figures,
    which are not printed. The package holds the proofs.
  ]
}

#let licence-page(about, attached) = page(header: none, footer: none, {
  set text(size: small)
  set par(justify: false, first-line-indent: 0pt, spacing: 1.3em)
  v(1fr)
  [
    #emph[#about.title: #about.subtitle]\
    #about.author\
    Edition #about.edition

    The text and figures may be copied, adapted and shared, with credit, under the Creative Commons
    Attribution 4.0 International licence (CC~BY~4.0),
    #web-link("https://creativecommons.org/licenses/by/4.0/")[creativecommons.org/licenses/by/4.0].
    The code is under the MIT licence. Data sets keep the credits given where they are used.

    Every result, equation, figure and exercise has the same number here as on the book’s
    website#if about.address != "" [, #web-link(about.address, about.address)].

    #running-the-code(attached)

    Each step of a proof carries a mark: #mark("general")~checked in general,
    #mark("special")~checked for a special case, #mark("prose")~argued in words, or
    #mark("quoted")~quoted without proof.

    Set with Typst in New Computer Modern and DejaVu Sans Mono.
  ]
})

// What the build reads back: the side margins, and the printed page of each listed thing.
#let report = context {
  let pages = (chapters: (:), results: (:), exercises: (:))
  for entry in query(<listed>).filter(entry => entry.location().page-numbering() == "1") {
    let (kind, id) = entry.value
    pages.at(kind).insert(id, folio(entry.location()))
  }
  [#metadata((inner: margin.inside.pt(), outer: margin.outside.pt(), pages: pages))<layout>]
}

// The type of the book, and of its problem sheets.
#let book-type(body) = {
  set text(
    font: fonts,
    size: body-size,
    lang: "en",
    region: "gb",
    overhang: false,
    costs: (hyphenation: 150%),
  )
  set par(justify: true, linebreaks: "optimized", leading: leading, spacing: leading, first-line-indent: indent)
  set par(justification-limits: (tracking: (min: -0.005em, max: 0.015em)))
  set smartquote(enabled: false)
  set list(indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.4em, spacing: 0.75em)
  show selector.or(list, enum): set block(spacing: 0.9em)
  show quote: set block(spacing: gap)
  show math.equation: set text(weight: 400)
  show raw: set text(size: 1.05em)
  show heading: show-heading
  set figure(numbering: none, gap: 0.7em)
  show figure: set block(spacing: 1.4em)
  show figure.caption: it => block(inset: (x: 9pt), align(left, text(size: small, it.body)))
  set footnote.entry(separator: line(length: 25%, stroke: hairline), indent: 0pt, clearance: 1.4em)
  show footnote.entry: set text(size: small)
  body
}

#let book(about, attached, front, main) = {
  set document(title: about.title, author: about.author, description: about.subtitle, date: none)
  set page(..trim, margin: margin, numbering: "i", header: running-head, footer: continues + drop-folio)
  show: book-type

  title-page(about)
  licence-page(about, attached)
  report
  contents()
  new-recto()
  front
  new-recto()
  set page(numbering: "1")
  counter(page).update(1)
  main
}
