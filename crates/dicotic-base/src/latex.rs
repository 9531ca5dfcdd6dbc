//! Any text as LaTeX that pdfLaTeX sets with no package, and that stays text.

use std::fmt::Write;

/// The characters that mean something to TeX.
const SPECIALS: [(char, &str); 10] = [
    ('\\', r"\textbackslash{}"),
    ('^', r"\textasciicircum{}"),
    ('~', r"\textasciitilde{}"),
    ('{', r"\{"),
    ('}', r"\}"),
    ('#', r"\#"),
    ('$', r"\$"),
    ('%', r"\%"),
    ('&', r"\&"),
    ('_', r"\_"),
];

/// The symbols of the notation and the usual Greek letters, as formulas.
#[rustfmt::skip]
const SYMBOLS: [(char, &str); 56] = [
    ('↑', r"\uparrow"), ('↓', r"\downarrow"), ('⇑', r"\Uparrow"), ('⇓', r"\Downarrow"), ('∗', r"\ast"),
    ('⋆', r"\star"), ('±', r"\pm"), ('−', "-"), ('·', r"\cdot"), ('×', r"\times"), ('÷', r"\div"),
    ('√', r"\surd"), ('∣', r"\mid"), ('‖', r"\|"), ('⟨', r"\langle"), ('⟩', r"\rangle"), ('≤', r"\le"),
    ('≥', r"\ge"), ('≠', r"\ne"), ('≪', r"\ll"), ('≫', r"\gg"), ('∅', r"\emptyset"), ('…', r"\ldots"),
    ('½', r"\frac12"), ('¼', r"\frac14"), ('¾', r"\frac34"), ('¹', "^1"), ('²', "^2"), ('³', "^3"),
    ('₁', "_1"), ('₂', "_2"), ('₃', "_3"),
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"),
    ('ζ', r"\zeta"), ('η', r"\eta"), ('θ', r"\theta"), ('ι', r"\iota"), ('κ', r"\kappa"), ('λ', r"\lambda"),
    ('μ', r"\mu"), ('ν', r"\nu"), ('ξ', r"\xi"), ('π', r"\pi"), ('ρ', r"\rho"), ('σ', r"\sigma"),
    ('τ', r"\tau"), ('υ', r"\upsilon"), ('φ', r"\varphi"), ('χ', r"\chi"), ('ψ', r"\psi"), ('ω', r"\omega"),
    ('Ω', r"\Omega"),
];

/// The accented Latin letters that TeX's default font encoding cannot build.
const UNBUILT: &str = "ÐðÞþĄąĘęĮįŲųĐđĦħĸĿŀŉŊŋŦŧſ";

fn push(c: char, out: &mut String) {
    let look_up =
        |table: &[(char, &'static str)]| table.iter().find(|entry| entry.0 == c).map(|entry| entry.1);
    if let Some(escaped) = look_up(&SPECIALS) {
        out.push_str(escaped);
    } else if matches!(c, ' '..='~') {
        out.push(c);
    } else if let Some(formula) = look_up(&SYMBOLS) {
        _ = write!(out, r"\ensuremath{{{formula}}}");
    } else if matches!(c, 'À'..='ſ') && !UNBUILT.contains(c) {
        out.push(c);
    } else {
        _ = write!(out, "{{[U+{:04X}]}}", u32::from(c));
    }
}

/// Running text, in which each line is a paragraph. A character with no glyph shows as its code point.
///
/// ```
/// assert_eq!(dicotic_base::latex::text("é < ω_1 ☃"), r"é \textless{} \ensuremath{\omega}\_1 {[U+2603]}");
/// ```
pub fn text(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            // The roman font has other glyphs in these places.
            '<' => out.push_str(r"\textless{}"),
            '>' => out.push_str(r"\textgreater{}"),
            '|' => out.push_str(r"\textbar{}"),
            '\n' => out.push_str("\n\n"),
            _ => push(c, &mut out),
        }
    }
    out
}

/// The text in `\texttt`, which may stand in a formula.
pub fn typewriter(text: &str) -> String {
    let mut out = r"\texttt{".to_owned();
    text.chars().for_each(|c| push(c, &mut out));
    out + "}"
}

/// The first character of what [`typewriter`] has written inside its braces, and what follows it.
pub fn next_character(latex: &str) -> Option<(char, &str)> {
    let special = || SPECIALS.iter().find_map(|&(c, escaped)| Some((c, latex.strip_prefix(escaped)?)));
    let symbol = || {
        let (formula, rest) = latex.strip_prefix(r"\ensuremath{")?.split_once('}')?;
        SYMBOLS.iter().find(|entry| entry.1 == formula).map(|entry| (entry.0, rest))
    };
    let code_point = || {
        let (digits, rest) = latex.strip_prefix("{[U+")?.split_once("]}")?;
        Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
    };
    let plain = || latex.chars().next().map(|c| (c, &latex[c.len_utf8()..]));
    special().or_else(symbol).or_else(code_point).or_else(plain)
}
