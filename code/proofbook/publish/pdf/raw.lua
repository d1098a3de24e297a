-- An empty span with a data-typst attribute stands for that Typst source.
function Span(span)
  local source = span.attributes.typst
  return source and pandoc.RawInline("typst", source) or nil
end

-- Pandoc leaves these unescaped, and Typst would read them as a dash, a soft hyphen or an ellipsis.
function Str(word)
  if word.text:find("%-[-?]") or word.text:find("...", 1, true) then
    return pandoc.RawInline("typst", (word.text:gsub("[!-/:-@[-`{-~]", "\\%0")))
  end
end
