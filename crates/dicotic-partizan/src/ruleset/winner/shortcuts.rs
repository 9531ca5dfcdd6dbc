//! The shortcuts of the search for a winner, each of which can be switched off.

use std::fmt;
use std::str::FromStr;

use dicotic_base::Error;

/// A way in which the search for a winner saves work. None changes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortcut {
    /// Small parts become their values, in which dominated moves are gone.
    Values,
    /// Static tests, stops and atomic weights settle a position with no search.
    Bounds,
    /// Symmetric positions share an entry, and a part cancels its negative.
    Symmetry,
    /// The likeliest winning move is tried first.
    Ordering,
    /// An impartial position is searched beside a Nim heap, which stands for all its parts but one.
    Couples,
    /// Results are remembered.
    Table,
    /// A ruleset's fast encoding is used, with the moves that it skips.
    Packing,
    /// A position is split into its components. Without this there is no packing either.
    Splitting,
    /// The search takes turns with the computation of the whole value.
    Turns,
}

impl Shortcut {
    /// Every one.
    pub const ALL: &[Shortcut] = {
        use Shortcut::*;
        &[Values, Bounds, Symmetry, Ordering, Couples, Table, Packing, Splitting, Turns]
    };
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Shortcut {
    type Err = Error;
    fn from_str(text: &str) -> Result<Shortcut, Error> {
        let known = Shortcut::ALL.iter().find(|known| known.to_string().eq_ignore_ascii_case(text.trim()));
        known.copied().ok_or_else(|| {
            let names: Vec<String> = Shortcut::ALL.iter().map(Shortcut::to_string).collect();
            Error::domain(format!("{text} is no shortcut: there are {}", names.join(", ")))
        })
    }
}

/// The shortcuts that are in use. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shortcuts {
    left_out: u16,
}

impl Shortcuts {
    pub(crate) fn without(left_out: &[Shortcut]) -> Shortcuts {
        Shortcuts { left_out: left_out.iter().fold(0, |set, &shortcut| set | 1 << shortcut as u16) }
    }

    #[inline(always)]
    pub(crate) fn has(self, shortcut: Shortcut) -> bool {
        self.left_out >> shortcut as u16 & 1 == 0
    }
}
