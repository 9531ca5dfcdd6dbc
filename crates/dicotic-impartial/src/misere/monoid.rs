//! The bipartite monoid of a misère quotient (Plambeck and Siegel).
//!
//! Two positions are indistinguishable if the same positions make P-positions beside them. So an element
//! is a shift of the set of P-positions, and it is in the P-portion if that shift has the empty position.

use dicotic_base::{Budget, Interrupted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::positions::Positions;
use super::sets::{Attempt, Set};

/// An element of a [`Monoid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Element(pub(super) u16);

/// A finite commutative monoid with a P-portion. Its generators are named `a`, `b`, `c`, ….
#[derive(Clone, Debug)]
pub struct Monoid {
    /// Each element's least word, in order of length and then of the alphabet.
    words: Vec<Vec<usize>>,
    /// The product of each element with each generator.
    products: Vec<Vec<Element>>,
    is_p: Vec<bool>,
}

fn spell(word: &[usize]) -> String {
    let power = |run: &[usize]| {
        let letter = char::from(b'a' + (run[0] % 26) as u8);
        let name = if run[0] < 26 { letter.to_string() } else { format!("{letter}_{}", run[0] / 26) };
        if run.len() == 1 { name } else { format!("{name}^{}", run.len()) }
    };
    if word.is_empty() { "1".to_owned() } else { word.chunk_by(|a, b| a == b).map(power).collect() }
}

impl Monoid {
    /// The quotient of the positions so far, and the image of each heap. `generators` are the levels of
    /// the heaps that generated the last quotient, and become those that generate this one.
    pub(super) fn of(
        positions: &mut Positions,
        generators: &mut Vec<u32>,
        budget: &Budget,
    ) -> Attempt<(Monoid, Vec<Element>)> {
        let (known, mut generated, mut images) =
            (generators.len(), Monoid::generated(positions, generators, budget)?, Vec::new());
        for level in positions.levels.clone() {
            let image = positions.sets.shift(positions.previous_wins, level, budget)?;
            if !generated.1.contains_key(&image) {
                generators.push(level);
                generated = Monoid::generated(positions, generators, budget)?;
            }
            images.push(image);
        }
        // An old generator may be a product of new ones.
        for level in if generators.len() > known { generators.clone() } else { Vec::new() } {
            let others: Vec<u32> = generators.iter().copied().filter(|&other| other != level).collect();
            let smaller = Monoid::generated(positions, &others, budget)?;
            if smaller.0.order() == generated.0.order() {
                (*generators, generated) = (others, smaller);
            }
        }
        Ok((generated.0, images.iter().map(|image| generated.1[image]).collect()))
    }

    /// The submonoid that heaps of these levels generate. A search by breadth meets least words first.
    fn generated(
        positions: &mut Positions,
        generators: &[u32],
        budget: &Budget,
    ) -> Attempt<(Monoid, FxHashMap<Set, Element>)> {
        let (mut sets, mut elements) =
            (vec![positions.previous_wins], FxHashMap::from_iter([(positions.previous_wins, Element(0))]));
        let mut monoid = Monoid { words: vec![Vec::new()], products: Vec::new(), is_p: Vec::new() };
        while let Some(&set) = sets.get(monoid.products.len()) {
            let mut row = Vec::new();
            for (letter, &level) in generators.iter().enumerate() {
                let product = positions.sets.shift(set, level, budget)?;
                let next = u16::try_from(sets.len())
                    .map_err(|_| Interrupted::Full("the quotient has over 65,535 elements"))?;
                row.push(*elements.entry(product).or_insert_with(|| {
                    sets.push(product);
                    monoid.words.push([&monoid.words[monoid.products.len()][..], &[letter]].concat());
                    Element(next)
                }));
            }
            monoid.is_p.push(positions.sets.has_empty_position(set));
            monoid.products.push(row);
        }
        Ok((monoid, elements))
    }

    fn apply(&self, element: Element, word: &[usize]) -> Element {
        word.iter().fold(element, |element, &letter| self.products[usize::from(element.0)][letter])
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.words.len()
    }

    /// The product of some elements. That of none is the identity.
    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors
            .into_iter()
            .fold(Element(0), |product, factor| self.apply(product, &self.words[usize::from(factor.0)]))
    }

    /// Whether the previous player wins the positions with this image.
    pub fn is_p(&self, element: Element) -> bool {
        self.is_p[usize::from(element.0)]
    }

    /// The elements that the previous player wins.
    pub fn p_portion(&self) -> Vec<Element> {
        (0..self.order()).map(|i| Element(i as u16)).filter(|&element| self.is_p(element)).collect()
    }

    /// The element's least word, such as `ab^2`.
    pub fn name(&self, element: Element) -> String {
        spell(&self.words[usize::from(element.0)])
    }

    /// The names of the generators.
    pub fn generators(&self) -> Vec<String> {
        (0..self.products[0].len()).map(|letter| spell(&[letter])).collect()
    }

    /// Relations that present the monoid. Each rewrites a word that is not least, though all its factors are.
    pub fn relations(&self) -> Vec<(String, String)> {
        let least: FxHashSet<&[usize]> = self.words.iter().map(Vec::as_slice).collect();
        let longer = self.words.iter().flat_map(|word| {
            (word.last().copied().unwrap_or(0)..self.products[0].len())
                .map(move |letter| [&word[..], &[letter]].concat())
        });
        let is_obstruction = |word: &Vec<usize>| {
            !least.contains(&word[..])
                && (0..word.len()).all(|i| least.contains(&[&word[..i], &word[i + 1..]].concat()[..]))
        };
        longer
            .filter(is_obstruction)
            .map(|word| (spell(&word), self.name(self.apply(Element(0), &word))))
            .collect()
    }
}
