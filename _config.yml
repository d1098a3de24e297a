title: Predict, Decide, Intervene
author: The Predict, Decide, Intervene project

exclude_patterns: [".*", "**/node_modules", benchmarks, code, dist, docs, proofs, sheets, tests]

execute:
  execute_notebooks: cache
  timeout: 300 # a first cell checks the proofs that it imports

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, linkify, strikethrough, substitution, tasklist]

latex:
  use_jupyterbook_latex: false

html:
  baseurl: "" # the public address, for citations and permalinks: see docs/publishing.md
  use_multitoc_numbering: false # proofbook numbers the chapters

bibtex_bibfiles: [references.bib]

sphinx:
  config:
    # This list replaces Jupyter Book's, most of which the book does not use.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinxcontrib.bibtex
      - proofbook.publish
    project: Predict, Decide, Intervene
    language: en
    include_patterns: [index.md, chapters/*.md]
    nitpicky: true
    myst_linkify_fuzzy_links: false # or a file such as setup.py would be a link
    suppress_warnings: # any other warning fails the build
      - bibtex.duplicate_citation # a chapter may list its own references too
      - bibtex.duplicate_label
      - design.card_legacy
      - misc.highlighting_failure
      - myst.domains
      - myst.header
      - myst.strikethrough
    # The pages that are held to this book's own rules: see docs/author.md.
    proofbook_house_rules:
      - index
      - chapters/expectation
      - chapters/optimal-model
      - chapters/linear-predictor
      - chapters/samples
      - chapters/bayes-classifier
      - chapters/threshold
      - chapters/roc
      - chapters/scores
      - chapters/no-free-lunch
      - chapters/seeing-doing
      - chapters/adjustment
      - chapters/what-to-adjust
      - chapters/averages
      - chapters/least-squares
      - chapters/likelihood
      - chapters/ensembles
      - chapters/effects
      - chapters/try
      - chapters/notation
      - chapters/rules
      - chapters/checked
      - chapters/map
      - chapters/counterexamples
      - chapters/instructors
      - chapters/citing
      - chapters/glossary
      - chapters/bibliography
      - chapters/book-index
    numfig_format: {figure: Figure %s, table: Table %s}
    bibtex_reference_style: round_brackets
    bibtex_default_style: titles_as_typed
    nb_execution_raise_on_error: true
