//! The genus: the normal nim value of G, and the misère nim values of G, G + ∗2, G + ∗2 + ∗2, ….

use std::fmt;

use dicotic_base::mex;
use smallvec::SmallVec;

/// Conway's genus. It is displayed as in *Winning Ways*, as `4^146`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    normal: u32,
    misere: SmallVec<[u32; 4]>,
}

type Values = SmallVec<[u32; 32]>;

impl Genus {
    pub(super) fn of_options(options: &[&Genus]) -> Genus {
        let of_options = |k: usize| options.iter().map(move |option| option.term(k));
        let mut misere = SmallVec::from_slice(&[if options.is_empty() {
            1
        } else {
            mex(&mut Values::from_iter(of_options(0)))
        }]);
        // Once the options' terms alternate, a term depends only on the last and on its parity.
        let settled = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let repeats = |terms: &[u32]| matches!(terms, [.., a, _, b] if a == b);
        while misere.len() <= settled || !repeats(&misere) {
            let last = misere[misere.len() - 1];
            misere.push(mex(&mut Values::from_iter(of_options(misere.len()).chain([last, last ^ 1]))));
        }
        while repeats(&misere) {
            misere.pop();
        }
        Genus { normal: mex(&mut Values::from_iter(options.iter().map(|option| option.normal))), misere }
    }

    fn term(&self, k: usize) -> u32 {
        let tail = self.misere.len() - 2;
        self.misere[if k < tail { k } else { tail + (k - tail) % 2 }]
    }

    pub(super) fn is_that_of_nim(&self) -> bool {
        self.normal == self.misere[0] || self.normal + self.misere[0] == 1
    }

    /// The nim value in normal play.
    pub fn normal_value(&self) -> u32 {
        self.normal
    }

    /// The misère nim values beside no ∗2, one, two and so on, until the last two alternate for ever.
    pub fn misere_values(&self) -> &[u32] {
        &self.misere
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.normal)?;
        self.misere
            .iter()
            .try_for_each(|value| if *value < 10 { write!(f, "{value}") } else { write!(f, "({value})") })
    }
}
