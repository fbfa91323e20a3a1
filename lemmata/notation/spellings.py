"""One spelling for each sign and letter that authors spell in several ways."""

import re
import unicodedata

GREEK = {
    "\\" + (name if case == "SMALL" else name.capitalize()): unicodedata.lookup(
        f"GREEK {case} LETTER {name.replace('lambda', 'lamda').upper()}"
    )
    for name in re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega",
    )
    for case in ("SMALL", "CAPITAL")
}

# The first of each row is the spelling that the rest of the engine sees.
_SPELLINGS = r"""
    \leq \le \leqslant \leqq ≤ ⩽ ≦
    \geq \ge \geqslant \geqq ≥ ⩾ ≧
    \neq \ne ≠
    < \lt
    > \gt
    = \coloneqq \coloneq \eqqcolon \triangleq \equiv ≔ ≜ ≡
    \preceq \preccurlyeq ⪯ ≼
    \succeq \succcurlyeq ⪰ ≽
    \prec ≺
    \succ ≻
    \approx \simeq ≈
    - − – ‐ ‑
    * \ast \star \* ∗ ⋆
    _ \_
    ' ’ ′
    ‘ `
    . 。
    , 、
    : \colon
    \cdot \times \cdotp \bullet · ⋅ × ∙
    \frac \dfrac \tfrac \cfrac \nicefrac \sfrac
    \binom \dbinom \tbinom
    \bar \overline
    \tilde \widetilde
    \hat \widehat
    \vec \overrightarrow
    \top \intercal ⊤ ᵀ
    \log \ln
    \dots \ldots \cdots \dotsc \dotsb … ⋯
    \implies \Rightarrow \Longrightarrow ⇒ ⟹
    \impliedby \Leftarrow \Longleftarrow ⇐ ⟸
    \iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺
    \to \rightarrow →
    \cap ∩
    \cup ∪
    \epsilon \varepsilon ϵ
    \phi \varphi ϕ
    \theta \vartheta
    \nabla \triangledown \bigtriangledown ∇
    \partial \part ∂
    \int ∫
    \ell ℓ
    \exists ∃
    \mathbb{R} \R \reals ℝ
    \mathbb{N} \N ℕ
    \mathbb{E} 𝔼
    \sum ∑
    \prod ∏
    \infty \infin ∞
    \in ∈
    \notin ∉
    \subseteq ⊆
    \forall ∀
    \langle \lang ⟨ 〈
    \rangle \rang ⟩ 〉
    \{ \lbrace
    \} \rbrace
    [ \lbrack
    ] \rbrack
    | \vert ∣
    \| \Vert \parallel ‖ ∥
    \\ \quad \qquad \newline \cr
"""
_CANONICAL = {other: row[0] for row in map(str.split, _SPELLINGS.strip().splitlines()) for other in row[1:]}
_CANONICAL |= {letter: name for name, letter in GREEK.items()}


def respell(text: str) -> str:
    if text not in _CANONICAL and len(folded := unicodedata.normalize("NFKC", text)) == 1:
        text = folded
    return _CANONICAL.get(text, text)
