"""Characters of the symbol fonts, and raised and lowered text."""

_WINGDINGS = {0x6C: "●", 0x6E: "■", 0x6F: "□", 0x75: "◆", 0x76: "❖", 0x9F: "•", 0xA7: "▪", 0xA8: "□", 0xAB: "★",
              0xD8: "➢", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"}  # fmt: skip
_SYMBOL = {0x2A: "*", 0x44: "Δ", 0x46: "Φ", 0x57: "Ω", 0x66: "φ", 0x6D: "μ", 0x7E: "~", 0xA3: "≤", 0xB0: "°",
           0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB7: "•"}  # fmt: skip
_FONTS = {
    "Symbol": _SYMBOL,
    "Wingdings": _WINGDINGS,
    "Wingdings 2": {0x52: "☑", 0xA3: "□", 0xEA: "★"},
    "Wingdings 3": {0x70: "▲", 0x72: "△"},
}
_SHIFTED = {
    "superscript": (set("0123456789+-－ "), str.maketrans("0123456789+-－", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")),
    "subscript": (set("0123456789 "), str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")),
}


def symbol(font: str | None, code: int, unknown: str = "") -> str:
    """Word keeps a symbol font's characters either at their byte or at U+F000 above it."""
    return _FONTS.get(font or "", {}).get(code & 0xFF, unknown)


def shifted(text: str, alignment: str | None) -> str:
    """10⁶ and m³ keep their meaning; raised words have no such characters and stay as they are."""
    if alignment not in _SHIFTED:
        return text
    allowed, table = _SHIFTED[alignment]
    return text.translate(table) if allowed.issuperset(text) else text
