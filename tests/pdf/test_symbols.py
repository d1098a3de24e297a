"""Print and site agree on every formula: Typst's reading of ours against KaTeX's of the LaTeX.

Each side gives MathML, which is reduced to its symbols, their order, their alphabets (italic,
upright, bold and so on) and the fractions, roots, scripts and tables that hold them.
"""

import json
import subprocess
import unicodedata

import pytest
import sympy
import typst
from selectolax.lexbor import LexborHTMLParser

from proofbook.publish.downloads import node_modules, program
from proofbook.publish.errors import BuildError
from proofbook.publish.pdf import dialect
from proofbook.publish.pdf.formulas import pieces, whole

RENDER = """
const katex = require(process.argv[1]);
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const options = { output: "mathml", displayMode: true };
console.log(formulas.map((latex) => katex.renderToString(latex, options)).join(""));
"""
ALPHABETS = ("double-struck", "script", "sans-serif", "bold italic", "bold", "italic")
# Two code points for one printed shape.
SAME = str.maketrans("∣∥ˉ‾¯^~˜∖’⏟", "|‖\u0304\u0304\u0304\u0302\u0303\u0303\\'⏟") | {
    0x0305: 0x0304,
    **dict.fromkeys([0x2061, 0x2063, 0x200B, 0xFE00]),  # these print nothing
}
# A limit is a script, wherever it is put.
SHAPES = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}
STRUCTURES = {"mfrac", "mroot", "msub", "msup", "msubsup", "mtable", "mtr"}


def letter(character, variant):
    """A character and its alphabet, whether that is in the code point or in an attribute."""
    name = unicodedata.name(character).lower().replace("planck constant", "italic")
    plain = character
    if character != "ℓ" and unicodedata.decomposition(character).startswith("<font>"):
        plain = chr(int(unicodedata.decomposition(character).split()[1], 16))
        variant = next(alphabet for alphabet in ALPHABETS if alphabet in name)
    # Only letters and digits have alphabets; TeX's Greek capitals are upright.
    plain_face = variant == "normal" or not plain.isalnum() or plain == "ℓ"
    return plain if plain_face else f"{variant}:{plain}"


def outline(node):
    """The symbols in reading order, with brackets round each part of a structure."""
    if node.tag in ("annotation", "mphantom"):
        return []
    if node.tag in ("mi", "mn", "mo", "mtext") and not list(node.iter()):
        text = "".join(node.text().translate(SAME).split())
        slanted = node.tag == "mi" and len(text) == 1
        variant = node.attributes.get("mathvariant") or ("italic" if slanted else "normal")
        return [letter(character, variant.replace("bold-", "bold ")) for character in text]
    parts = [outline(child) for child in node.iter()]
    flat = [symbol for part in parts for symbol in part]
    shape = SHAPES.get(node.tag, node.tag)
    if shape in ("msub", "msup", "msubsup"):  # how much is called the base does not show in print
        return [*parts[0], shape, *(s for part in parts[1:] for s in ("«", *part, "»"))]
    if shape in STRUCTURES:
        return [shape, *(s for part in parts if part for s in ("«", *part, "»"))]
    return [shape, "«", *flat, "»"] if shape == "msqrt" else flat


def outlines(html):
    return [outline(math) for math in LexborHTMLParser(html).css("math")]


def by_katex(formulas):
    command = [program("node"), "-e", RENDER, str(node_modules() / "katex")]
    done = subprocess.run(
        command, input=json.dumps(formulas), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return outlines(done.stdout)


def by_typst(sources):
    document = "\n\n".join(f"$ {source} $" for source in sources)
    return outlines(typst.compile(document.encode(), format="html").decode())


def assert_agree(formulas, expected):
    """Both forms that the templates may set: the whole formula, and its pieces."""
    wholes = by_typst(map(whole, formulas))
    joined = by_typst(" ".join(source for _, source in pieces(latex)) for latex in formulas)
    differences = [
        (latex, " ".join(site), " ".join(printed))
        for got in (wholes, joined)
        for latex, site, printed in zip(formulas, expected, got, strict=True)
        if site != printed
    ]
    assert not differences, "\n\n".join(map("\n".join, differences))


def test_every_formula_of_the_book_keeps_its_symbols(built_book):
    on_site = {}
    for page in (built_book / "html").rglob("*.html"):
        for math in LexborHTMLParser(page.read_text("utf-8")).css("math"):
            on_site[math.css_first("annotation").text()] = outline(math)
    assert len(on_site) > 100
    assert_agree(list(on_site), list(on_site.values()))


def test_every_command_of_the_dialect_means_what_it_does_on_the_site():
    tables = ("RELATIONS", "SIGNS", "PRODUCTS", "OPENING", "CLOSING", "BARS", "GAPS", "SPACES")
    symbols = [name for t in (*tables, "FUNCTIONS", "SYMBOLS") for name in getattr(dialect, t)]
    formulas = [
        *(f"a {symbol} b" for symbol in symbols),
        *(name + "{A}{B}" for name in dialect.COMMANDS),
        *(f"a {name}( b" for name in dialect.SIZED),
        *(rf"\begin{{{name}}} a & b \\ c & d \end{{{name}}}" for name in dialect.ENVIRONMENTS),
        r"\frac12 3 + x^23 + 1{,}000.5 + f'(x) + f''_i + \sqrt[3]{y} + {}_a b",
        r"\left[0, 1\right) \left. \frac{a}{b} \right|_{0}^{1} \left\{x \middle| y\right\}^2",
        r"\operatorname*{argmin}_{f} \displaystyle \sum\limits_{i=1}^{n} f",
        r"\mathbf{1}\{c_{\mathrm{FP}}\}",
        r'\text{if "a" \#b \$ 5\%} x',
    ]
    assert_agree(formulas, by_katex(formulas))


def test_what_sympy_prints_is_in_the_dialect():
    x, n, k, sigma = sympy.symbols("x n k sigma_Y")
    f = sympy.Function("f")
    expressions = [
        sympy.Integral(sympy.exp(-(x**2) / sigma) / sympy.sqrt(2 * sympy.pi), (x, -sympy.oo, 0)),
        sympy.Sum(sympy.binomial(n, k) * sympy.factorial(k) / 2**n, (k, 0, n)),
        sympy.Piecewise((sympy.log(x), (x > 0) & (x < 1)), (abs(x), True)),
        sympy.Matrix([[1, x], [sympy.Rational(1, 3), sympy.erf(x)]]),
        sympy.Eq(f(x).diff(x), sympy.Max(0, 1 - x) + sympy.sign(x) * sympy.floor(x)),
        {x: sympy.Interval.Lopen(0, 1), n: [sympy.cbrt(2), 1e-20, (x, k)]},
        sympy.Limit(f(x), x, 0),
    ]
    formulas = [sympy.latex(expression) for expression in expressions]
    assert_agree(formulas, by_katex(formulas))


@pytest.mark.parametrize(
    ("latex", "wrong"),
    [
        ("a - b", "b - a"),
        ("a - b", "a + b"),
        ("a^{b} c", "a^{b c}"),
        ("a^b", "a_b"),
        (r"\frac{a}{b} c", r"\frac{a}{b c}"),
        (r"\sqrt{a} b", r"\sqrt{a b}"),
        (r"\mathbb{E}", "E"),
        (r"\mathrm{d}", "d"),
        (r"\hat{p}", r"\bar{p}"),
        (r"\epsilon", r"\varepsilon"),
    ],
)
def test_the_comparison_notices_a_wrong_formula(latex, wrong):
    assert by_katex([latex]) == by_typst([whole(latex)]) != by_typst([whole(wrong)])


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"x \tag{1}", r"\tag is not in"),
        (r"\begin{array}{c|c} a & b \end{array}", r"\begin{array} is not in"),
        (r"a \\ b", r"\\ is out of place"),
        (r"\left( a", r"\right is missing"),
        (r"\frac{a}", "an argument is missing"),
        (r"a^b^c", "two superscripts"),
        (r"\text{if $x$}", "$ cannot be used among words"),
        (r"a % b", "% is not in"),
        (r'#read("x")', "# is not in"),
    ],
)
def test_the_rest_is_refused_by_name(latex, cause):
    with pytest.raises(BuildError) as refusal:
        whole(latex)
    assert cause in str(refusal.value)
    assert latex in str(refusal.value)
