// The measures and colours of the book, and what every other template needs.

#let trim = (width: 7in, height: 10in)
#let margin = (inside: 0.9in, outside: 0.85in, top: 1in, bottom: 0.9in)
#let on-slide = "text-width" in sys.inputs
#let text-width = if on-slide { int(sys.inputs.text-width) * 1pt } else {
  trim.width - margin.inside - margin.outside
}
#let fonts = ("New Computer Modern", "New Computer Modern Math", "Libertinus Serif")
#let body-size = 10.5pt
#let small = 9.2pt
#let leading = 0.6em
#let indent = 1.4em
#let gap = 1.15em // above and below whatever interrupts the text

#let accent = rgb("#1b5a9b")
#let quiet = luma(80)
#let hairline = 0.4pt + luma(150)
#let tint = rgb("#f2f5f9")

#let spaced-caps(body) = text(tracking: 0.06em, smallcaps(all: true, body))

// Places that links lead to.
#let anchors(keys) = for key in keys [#metadata(none)#label(key)]
#let folio(target) = counter(page).at(target).first()
#let page-number(target) = numbering(locate(target).page-numbering(), folio(target))
#let cross-link(key, body) = link(label(key), text(hyphenate: false, body))
#let web-link(address, body) = link(address, text(accent, body))
// The number is found inside the link, so that the link is the same element on every pass.
#let page-link(key) = cross-link(key, context page-number(label(key)))
#let paged-link(key, body) = [#cross-link(key, body) #box[(p.~#page-link(key))]]

// Enters a chapter, a result or an exercise in the list of printed page numbers.
#let listed(kind, id) = [#metadata((kind + "s", id))<listed>]

// The source of the page being set, for error messages.
#let source-page = state("source-page", "")
#let too-wide(what) = context panic(
  source-page.get() + ": " + what.replace("\n", " ") + " is wider than the text block.",
)

// Typst keeps all that it has measured, and measures anew on each pass any link or formula that
// also stands in the document. So measure a copy that has none.
#let stand-in(body) = if body == none { none } else if body.func() == link {
  stand-in(body.body)
} else if body.func() == math.equation {
  math.equation(alt: "", body.body)
} else if body.func() == [].func() {
  body.children.map(stand-in).join()
} else { body }
#let width(body) = measure(stand-in(body)).width
