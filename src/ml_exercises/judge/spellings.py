"""The ways in which people spell each token: plain typing, pasted Unicode, Python and LaTeX."""

from __future__ import annotations


def table(text: str) -> dict[str, str]:
    """From "a:x,y b" to {"a": "a", "x": "a", "y": "a", "b": "b"}."""
    groups = [item.replace(":", ",").split(",") for item in text.split()]
    return {spelling: group[0] for group in groups for spelling in group}


GREEK = table(
    "α:alpha β:beta γ:gamma δ:delta ε:epsilon,varepsilon ζ:zeta η:eta θ:theta,vartheta ι:iota κ:kappa λ:lambda,lamda "
    "μ:mu ν:nu ξ:xi π:pi ρ:rho σ:sigma τ:tau υ:upsilon φ:phi,varphi χ:chi ψ:psi ω:omega "
    "Γ:Gamma Δ:Delta Θ:Theta Λ:Lambda Ξ:Xi Φ:Phi Ψ:Psi Ω:Omega"
)
FUNCTIONS = table(
    "sqrt exp log:ln sin cos tan tanh sinh cosh abs sign:sgn max min floor ceil:ceiling trace:tr det inv:inverse norm "
    "squarednorm inner:dot rational transpose relu cases:array,matrix sum:vectorsum product:prod "
    "grad:nabla,gradient frac:dfrac,tfrac"
)
KEYWORDS = table("if:for,when else otherwise and or in inf:infty,infinity,oo star hat bar tilde ones I:Id,eye,Identity")
SUBSCRIPT_WORDS = table("+:pos,plus -:neg,minus")
SIGNS = table(
    "+ -:−,–,—,‐ *:∗,× ·:⋅,∙,•,@,. /:÷,⁄ ^:**,ˆ _ ( ) [ ] ; & |:∣ =:==,≈ !=:≠ < > <=:≤,⩽,=< >=:≥,⩾ ':’,′,‘,´,.T "
    "⊤ ⟨:〈 ⟩:〉 sqrt:√ sum:∑,Σ product:∏,Π grad:∇ in:∈ inf:∞ ones:𝟏,𝟙 d:∂ μ:µ φ:ϕ ε:ϵ θ:ϑ l:ℓ e:ℯ star:⋆ ⌊ ⌋ ⌈ ⌉"
)
SIGNS[","] = ","
COMMANDS = table(
    "·:cdot *:times,ast ⊤:top,intercal <=:le,leq,leqslant >=:ge,geq,geqslant !=:ne,neq <:lt >:gt ⟨:langle ⟩:rangle "
    "⟪:lVert ⟫:rVert ⟦:lvert ⟧:rvert |:vert,mid d:partial ':prime and:land,wedge or:lor,vee l:ell =:approx "
    "⌊:lfloor ⌋:rfloor ⌈:lceil ⌉:rceil"
)
ACCENTS = table("hat:widehat bar:overline tilde:widetilde cal:mathcal")
COMBINING = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar"}
HATTED = {"ŷ": "y", "ŵ": "w", "ĥ": "h"}
ALIGNING = ("{aligned}", "{align}", "{align*}", "{equation}", "{equation*}", "{split}", "{gathered}")
MODULES = ("sp", "np", "math", "sympy", "numpy", "linalg")
DOTS = ("..", "…", "⋯", "\\dots", "\\ldots", "\\cdots")
SILENT = table("left right big Big bigl bigr Bigl Bigr bigg Bigg displaystyle textstyle quad qquad limits nolimits")
WRAPPERS = table("text mathrm operatorname mathbf boldsymbol mathsf mathit bm textrm")
SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀ", "0123456789+-nT", strict=True))
SUBSCRIPTS = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙᵣₛᵤ", "0123456789+-ijkmnrsu", strict=True))
FRACTIONS = {"½": "12", "⅓": "13", "⅔": "23", "¼": "14", "¾": "34", "⅛": "18"}
CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⟪": "⟫", "⟦": "⟧", "⌊": "⌋", "⌈": "⌉", "begin": "end"}
OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
