"""The LaTeX that the book may use, and what each command means in Typst. The rest is refused."""


def _table(pairs: str) -> dict[str, str]:
    """Commands and their meanings, from alternating words."""
    words = pairs.split()
    return {"\\" + name: meaning for name, meaning in zip(words[::2], words[1::2], strict=True)}


def _marks(characters: str) -> dict[str, str]:
    """Characters that stand for themselves, escaped so that Typst reads no syntax in them."""
    return {character: "\\" + character for character in characters}


RELATIONS = _marks("=<>:") | _table(
    """ne ≠  neq ≠  le ≤  leq ≤  ge ≥  geq ≥  ll ≪  gg ≫  approx ≈  sim ∼  simeq ≃  equiv ≡
    propto ∝  in ∈  notin ∉  subset ⊂  subseteq ⊆  supset ⊃  supseteq ⊇  mid ∣  to →
    rightarrow →  leftarrow ←  gets ←  leftrightarrow ↔  mapsto ↦  Rightarrow ⇒  Leftarrow ⇐
    Leftrightarrow ⇔  implies ⟹  iff ⟺  uparrow ↑  downarrow ↓  perp class("relation",⊥)"""
)
SIGNS = {"+": "+", "-": "−"} | _table("pm ±  mp ∓")
PRODUCTS = {"*": "∗"} | _table(
    "cdot ⋅  times ×  ast ∗  star ⋆  circ ∘  oplus ⊕  cup ∪  cap ∩  setminus ∖  wedge ∧  vee ∨"
)
OPENING = _marks("([") | _table(r"{ \{  lvert \|  lVert ‖  langle \⟨  lfloor \⌊  lceil \⌈")
CLOSING = _marks(")]") | _table(r"} \}  rvert \|  rVert ‖  rangle \⟩  rfloor \⌋  rceil \⌉")
BARS = {"|": r"\|"} | _table(r"vert \|  | ‖  Vert ‖")
GAPS = _table("quad quad  qquad wide")
SPACES = {"~": "space.nobreak", "\\ ": "space"} | _table(", thin  : med  ; thick  ! #h(-1em/6)")
FUNCTIONS = {
    "\\" + name: name
    for name in (
        *("min", "max", "inf", "sup", "lim", "arg", "det", "dim", "Pr"),
        *("exp", "log", "ln", "sin", "cos", "tan", "tanh", "arctan"),
    )
}
SYMBOLS = (
    _marks(",;./?")
    | {"!": r'class("normal",\!)'}
    | _table(
        r"""alpha α  beta β  gamma γ  delta δ  epsilon ϵ  varepsilon ε  zeta ζ  eta η  theta θ
        iota ι  kappa κ  lambda λ  mu μ  nu ν  xi ξ  pi π  rho ρ  sigma σ  tau τ  upsilon υ
        phi ϕ  varphi φ  chi χ  psi ψ  omega ω  Gamma Γ  Delta Δ  Theta Θ  Lambda Λ  Xi Ξ  Pi Π
        Sigma Σ  Phi Φ  Psi Ψ  Omega Ω  ell ℓ  infty ∞  partial ∂  nabla ∇  top ⊤  prime ′
        emptyset ∅  forall ∀  exists ∃  neg ¬  dots …  ldots …  cdots ⋯  vdots ⋮  ddots ⋱
        sum ∑  prod ∏  int ∫  iint ∬  bigcup ⋃  bigcap ⋂  colon class("punctuation",\:)
        % \%  # \#  $ \$  & \&  _ \_"""
    )
)

# Each {} takes one argument.
COMMANDS = _table(
    """frac frac({},{})  tfrac inline(frac({},{}))  dfrac display(frac({},{}))  binom binom({},{})
    sqrt sqrt({})  hat hat({})  widehat hat({})  tilde tilde({})  widetilde tilde({})
    bar macron({})  overline dash({})  mathbb bb({})  mathcal cal({})  mathrm upright({})
    mathit italic({})  mathbf bold(upright({}))  boldsymbol bold({})  mathsf sans(upright({}))
    underbrace limits(underbrace({}))"""
)

# The side and the height of a delimiter of fixed size.
SIZED = {
    f"\\{name}{suffix}": (side, height)
    for name, height in {"big": 1.2, "Big": 1.8, "bigg": 2.4, "Bigg": 3.0}.items()
    for suffix, side in {"": "normal", "l": "opening", "r": "closing", "m": "relation"}.items()
}

# How an environment joins its cells and its rows, and what goes round them.
ENVIRONMENTS = {
    "aligned": (" & ", r" \ ", "{}"),
    "cases": (" & quad ", ", ", "cases({})"),
    "matrix": (", ", "; ", "mat(delim: #none, {})"),
    "pmatrix": (", ", "; ", "mat({})"),
    "bmatrix": (", ", "; ", 'mat(delim: "[", {})'),
}
