//! The tokens, and the tables of their spellings in ASCII, Unicode and LaTeX.

use dicotic_base::Player::{self, Left, Right};
use num_bigint::BigInt;

use crate::Comparison::{self, *};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Integer(BigInt),
    /// A decimal or a one-glyph fraction, as numerator and denominator.
    Decimal(BigInt, BigInt),
    /// A decimal that is not dyadic. It may be the code of a heap game.
    Digits,
    Glyph(u8, u8),
    Superscript(BigInt),
    Subscript(BigInt),
    Name(String),
    Text(String),
    /// `^`, which is an up or a power.
    Caret,
    /// Any other spelling of so many ups.
    Arrows(i32),
    /// `*`, which is a nimber or a product.
    Asterisk,
    /// A spelling of star that is never a product.
    Star,
    Tiny(Player),
    Plus,
    Minus,
    PlusMinus,
    Times,
    Slash,
    Percent,
    NimPlus,
    NimTimes,
    Power,
    Dot,
    /// `..`
    Through,
    /// `...`
    Dots,
    /// `->`
    MapsTo,
    Semicolon,
    /// Outside brackets, in a text that is read line by line.
    Newline,
    Colon,
    Ampersand,
    Comma,
    Underscore,
    Bars(usize),
    Open(Bracket),
    Close(Bracket),
    Compare(Comparison),
    Assign,
    Nothing,
    Frac,
    Root,
    Game,
    ImpartialGame,
    Let,
    In,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Angle,
}

pub(crate) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
pub(crate) const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// Spellings of two or more ASCII signs, longest first where one begins another.
pub(crate) const DIGRAPHS: [(&str, Token); 18] = [
    ("...", Token::Dots),
    ("..", Token::Through),
    ("->", Token::MapsTo),
    (r"\%", Token::Percent),
    ("**", Token::Power),
    ("+-", Token::PlusMinus),
    ("+/-", Token::PlusMinus),
    (":=", Token::Assign),
    ("==", Token::Compare(Equal)),
    ("!=", Token::Compare(NotEqual)),
    ("<=", Token::Compare(AtMost)),
    (">=", Token::Compare(AtLeast)),
    ("<>", Token::Compare(Confused)),
    ("<<", Token::Compare(FarBelow)),
    (">>", Token::Compare(FarAbove)),
    (r"\{", Token::Open(Bracket::Curly)),
    (r"\}", Token::Close(Bracket::Curly)),
    (r"\|", Token::Bars(2)),
];

pub(crate) fn symbol(c: char) -> Option<Token> {
    Some(match c {
        'ω' | '𝜔' => Token::Name("omega".to_owned()),
        '√' => Token::Root,
        '^' => Token::Caret,
        '↑' => Token::Arrows(1),
        '↓' => Token::Arrows(-1),
        '⇑' | '⇈' => Token::Arrows(2),
        '⇓' | '⇊' => Token::Arrows(-2),
        '⤊' => Token::Arrows(3),
        '⤋' => Token::Arrows(-3),
        '⟰' => Token::Arrows(4),
        '⟱' => Token::Arrows(-4),
        '*' => Token::Asterisk,
        '∗' | '⋆' | '★' | '✱' | '＊' => Token::Star,
        '⧾' => Token::Tiny(Left),
        '⧿' => Token::Tiny(Right),
        '+' => Token::Plus,
        '-' | '−' | '–' | '—' | '‐' | '‑' => Token::Minus,
        '±' => Token::PlusMinus,
        '·' | '⋅' | '×' | '∙' | '•' => Token::Times,
        '/' | '⁄' | '∕' | '÷' => Token::Slash,
        '%' => Token::Percent,
        '⊕' => Token::NimPlus,
        '⊗' => Token::NimTimes,
        '.' => Token::Dot,
        '…' | '⋯' => Token::Dots,
        '→' | '↦' => Token::MapsTo,
        ';' => Token::Semicolon,
        '∈' => Token::In,
        ':' | '∶' => Token::Colon,
        '&' => Token::Ampersand,
        ',' => Token::Comma,
        '|' | '∣' | '│' => Token::Bars(1),
        '‖' | '∥' => Token::Bars(2),
        '⦀' | '⫴' => Token::Bars(3),
        '(' => Token::Open(Bracket::Round),
        ')' => Token::Close(Bracket::Round),
        '[' => Token::Open(Bracket::Square),
        ']' => Token::Close(Bracket::Square),
        '{' => Token::Open(Bracket::Curly),
        '}' => Token::Close(Bracket::Curly),
        '⟨' | '〈' => Token::Open(Bracket::Angle),
        '⟩' | '〉' => Token::Close(Bracket::Angle),
        '=' => Token::Assign,
        '<' => Token::Compare(Less),
        '>' => Token::Compare(Greater),
        '≤' | '⩽' | '≦' => Token::Compare(AtMost),
        '≥' | '⩾' | '≧' => Token::Compare(AtLeast),
        '≠' => Token::Compare(NotEqual),
        '≹' | '≸' | '≶' => Token::Compare(Confused),
        '⧏' | '◁' | '⊲' | '≱' => Token::Compare(LessOrConfused),
        '⧐' | '▷' | '⊳' | '≰' => Token::Compare(GreaterOrConfused),
        '≪' => Token::Compare(FarBelow),
        '≫' => Token::Compare(FarAbove),
        '∅' => Token::Nothing,
        '½' => Token::Glyph(1, 2),
        '⅓' => Token::Glyph(1, 3),
        '⅔' => Token::Glyph(2, 3),
        '¼' => Token::Glyph(1, 4),
        '¾' => Token::Glyph(3, 4),
        '⅛' => Token::Glyph(1, 8),
        '⅜' => Token::Glyph(3, 8),
        '⅝' => Token::Glyph(5, 8),
        '⅞' => Token::Glyph(7, 8),
        _ => return None,
    })
}

/// Words that are not names. LaTeX commands of the same spelling mean the same.
pub(crate) fn word(word: &str) -> Option<Token> {
    Some(match word {
        "up" | "Up" => Token::Arrows(1),
        "down" | "Down" => Token::Arrows(-1),
        "doubleup" => Token::Arrows(2),
        "doubledown" => Token::Arrows(-2),
        "star" | "Star" => Token::Star,
        "let" => Token::Let,
        "in" => Token::In,
        "_" => Token::Underscore,
        _ => return None,
    })
}

/// A LaTeX command, without its backslash. The `cg` names are those of the `cgt` style files.
pub(crate) fn command(name: &str) -> Option<Token> {
    let name = name.strip_prefix("cg").unwrap_or(name);
    word(name).or_else(|| {
        symbol(match name {
            "uparrow" => '↑',
            "downarrow" => '↓',
            "Uparrow" | "upuparrows" => '⇑',
            "Downarrow" | "downdownarrows" => '⇓',
            "tripleup" => '⤊',
            "tripledown" => '⤋',
            "omega" => 'ω',
            "sqrt" => '√',
            "ast" => '∗',
            "tiny" => '⧾',
            "miny" => '⧿',
            "pm" => '±',
            "cdot" | "times" => '·',
            "colon" => ':',
            "oplus" => '⊕',
            "otimes" => '⊗',
            "dots" | "ldots" | "cdots" | "dotsb" | "dotsc" | "dotsi" | "dotsm" | "dotso" | "hdots" => '…',
            "to" | "mapsto" => '↦',
            "mid" | "vert" | "lvert" | "rvert" => '|',
            "parallel" | "Vert" | "lVert" | "rVert" => '‖',
            "lparen" => '(',
            "rparen" => ')',
            "lbrack" => '[',
            "rbrack" => ']',
            "lbrace" => '{',
            "rbrace" => '}',
            "langle" => '⟨',
            "rangle" => '⟩',
            "lt" => '<',
            "gt" => '>',
            "le" | "leq" | "leqslant" => '≤',
            "ge" | "geq" | "geqslant" => '≥',
            "ne" | "neq" => '≠',
            "fuzzy" | "gtrless" | "lessgtr" => '≹',
            "lfuz" | "lhd" | "triangleleft" | "ngeq" => '⧏',
            "gfuz" | "rhd" | "triangleright" | "nleq" => '⧐',
            "ll" => '≪',
            "gg" => '≫',
            "emptyset" | "varnothing" => '∅',
            "frac" | "tfrac" | "dfrac" | "nicefrac" | "sfrac" => return Some(Token::Frac),
            "epsilon" | "varepsilon" => return Some(Token::Name("epsilon".to_owned())),
            "mod" | "bmod" => return Some(Token::Name("mod".to_owned())),
            "game" => return Some(Token::Game),
            "impgame" => return Some(Token::ImpartialGame),
            _ => return None,
        })
    })
}

/// LaTeX commands that only size or space what follows.
pub(crate) fn is_dressing(name: &str) -> bool {
    let size = name.trim_end_matches(['l', 'r', 'm']);
    matches!(size, "big" | "Big" | "bigg" | "Bigg")
        || matches!(name, "left" | "right" | "middle" | "quad" | "qquad" | "displaystyle" | "textstyle")
        || matches!(name, "mleft" | "mright" | "thinspace" | "enspace")
}

/// LaTeX commands whose braced argument stands for itself.
pub(crate) fn is_wrapper(name: &str) -> bool {
    matches!(
        name,
        "mathord" | "mathbin" | "mathrel" | "mathrm" | "mathit" | "mathbf" | "mathsf" | "mathcal" | "text"
    ) || matches!(name, "textsc" | "textbf" | "textit" | "textrm" | "operatorname" | "ensuremath")
        || matches!(name, "mathopen" | "mathclose")
}

/// Words that are keywords wherever a name could not stand, and names elsewhere.
pub(crate) const KEYWORDS: [&str; 18] = [
    "and", "by", "def", "do", "else", "elseif", "end", "for", "from", "if", "mod", "not", "or", "then", "to",
    "var", "where", "while",
];

/// What CGSuite writes before a name. It is dropped.
pub(crate) const PACKAGES: [&str; 4] = ["game.grid.", "game.strip.", "game.heap.", "game.graph."];

/// CGSuite's names with a dot in them, and ours.
pub(crate) const QUALIFIED: [(&str, &str); 10] = [
    ("Player.Left", "Left"),
    ("Player.Right", "Right"),
    ("OutcomeClass.L", "L"),
    ("OutcomeClass.R", "R"),
    ("OutcomeClass.N", "N"),
    ("OutcomeClass.P", "P"),
    ("Grid.Empty", "grid"),
    ("Graph.Path", "path_graph"),
    ("Graph.Cycle", "cycle_graph"),
    ("Graph.Clique", "complete_graph"),
];
