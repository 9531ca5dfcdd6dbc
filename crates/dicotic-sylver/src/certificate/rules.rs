//! What makes a certificate a proof, wherever its members are kept.

use dicotic_base::{Budget, Error, ErrorKind, Result};
use dicotic_semigroups::generators::joined;
use smallvec::SmallVec;

/// The verifier looks for the conductor below this.
const MAX_BITS: usize = 1 << 26;

/// The sums below some bound.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sums(pub SmallVec<[u64; 6]>);

impl Sums {
    pub(super) fn of(generators: &[u64], words: usize) -> Sums {
        let zero = Sums((0..words).map(|i| u64::from(i == 0)).collect());
        generators.iter().fold(zero, |sums, &n| sums.with(n))
    }

    pub(super) fn with(&self, n: u64) -> Sums {
        let mut sums = self.clone();
        let (words, mut shift) = (&mut sums.0[..], n);
        while 0 < shift && shift < 64 * words.len() as u64 {
            let (skip, bits) = ((shift / 64) as usize, shift % 64);
            for i in (skip..words.len()).rev() {
                let carried = if i > skip { words[i - skip - 1] >> 1 >> (63 - bits) } else { 0 };
                words[i] |= words[i - skip] << bits | carried;
            }
            shift *= 2;
        }
        sums
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = u64> {
        let holes = |(word, i): (&u64, u64)| {
            let rests = std::iter::successors(Some(!word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * i + u64::from(rest.trailing_zeros()))
        };
        self.0.iter().zip(0..).flat_map(holes).filter(|&n| n > 1)
    }

    /// Whether all numbers past the bound are sums: they are, if the last `least` below it are.
    pub(super) fn is_complete(&self, least: u64) -> bool {
        self.moves().last().unwrap_or(1).saturating_add(least) < 64 * self.0.len() as u64
    }

    /// The fault of a position, which is named by its generators.
    fn fault(&self, fault: &str) -> Error {
        let (mut generators, mut sums) = (Vec::new(), Sums::of(&[], self.0.len()));
        while let Some(word) = (0..self.0.len()).find(|&word| self.0[word] & !sums.0[word] != 0) {
            generators.push(64 * word as u64 + u64::from((self.0[word] & !sums.0[word]).trailing_zeros()));
            sums = sums.with(generators[generators.len() - 1]);
        }
        wrong(&generators, fault)
    }
}

fn wrong(generators: &[u64], fault: &str) -> Error {
    Error::new(ErrorKind::File, format!("the certificate is wrong: {{{}}} {fault}", joined(generators)))
}

/// Says whether a position is a member.
pub(super) type Members<'a> = dyn FnMut(&Sums) -> Result<bool> + 'a;

/// The position that a certificate is about, to a bound that is past all its gaps.
pub(super) struct Root(pub Sums);

impl Root {
    pub(super) fn of(position: &[u64]) -> Result<Root> {
        let least = position.iter().copied().min().unwrap_or(0);
        let is_bounded = least > 1 && position.iter().fold(0, |gcd, &n| num_integer::gcd(gcd, n)) == 1;
        let sizes = std::iter::successors(Some(1), |words| Some(words + 1 + words / 8));
        let mut roots = sizes
            .take_while(|words| is_bounded && 64 * words <= MAX_BITS)
            .map(|words| Sums::of(position, words));
        let root = roots.find(|sums| sums.is_complete(least));
        root.map(Root).ok_or_else(|| wrong(position, "is not a position with gcd 1 that could be searched"))
    }

    pub(super) fn words(&self) -> usize {
        self.0.0.len()
    }

    /// Holding the root, a member has no gap past the bound.
    pub(super) fn check_member(&self, member: &Sums) -> Result<()> {
        let can_arise =
            member.0[0] & 2 == 0 && self.0.0.iter().zip(&member.0).all(|(root, own)| root & !own == 0);
        if can_arise { Ok(()) } else { Err(member.fault("cannot arise in play")) }
    }

    pub(super) fn check_claim(&self, winning_move: Option<u64>, is_member: &mut Members) -> Result<()> {
        let root = &self.0;
        match winning_move {
            Some(x) if !root.moves().any(|legal| legal == x) => {
                Err(root.fault(&format!("does not allow the move {x}")))
            }
            Some(x) if !is_member(&root.with(x))? => Err(root.fault(&format!("with {x} is not listed as P"))),
            None if !is_member(root)? => Err(root.fault("is not listed as P")),
            _ => Ok(()),
        }
    }
}

/// Each move from a member must have a reply that leads to a member.
pub(super) fn check_replies(member: &Sums, is_member: &mut Members, budget: &Budget) -> Result<()> {
    // If y answers a lesser x, then x answers y, by the same position.
    let mut answered = Vec::new();
    'moves: for x in member.moves() {
        budget.check()?;
        if answered.contains(&x) {
            continue;
        }
        let option = member.with(x);
        for reply in option.moves() {
            if is_member(&option.with(reply))? {
                answered.extend((reply > x).then_some(reply));
                continue 'moves;
            }
        }
        return Err(member.fault(&format!("has no listed reply to {x}")));
    }
    budget.advance(1);
    Ok(())
}
