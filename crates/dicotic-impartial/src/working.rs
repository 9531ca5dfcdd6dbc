//! The working for mexes, nim sums and nim products, on whole numbers.

use std::collections::{BTreeMap, BTreeSet};

use dicotic_base::{Budget, Result};
use dicotic_notation::working::{Formula, Step, Working};
use num_bigint::BigUint;

use crate::{Nimber, mex};

/// The most powers of two, or pairs of them, that a step lists.
const MOST_LISTED: u64 = 64;
/// Past so many products, the lesser ones are given with no working.
const MOST_WORKED: usize = 40;

/// The powers of two that add up to n, the greatest first.
fn powers(n: &BigUint) -> Vec<BigUint> {
    (0..n.bits()).rev().filter(|&bit| n.bit(bit)).map(|bit| BigUint::from(1u8) << bit).collect()
}

fn times(a: &BigUint, b: &BigUint) -> Formula {
    Formula::new("# ⊗ #", &[a, b])
}

impl Nimber {
    /// Why the least size that is missing from `heaps` is what it is.
    pub fn explain_mex(heaps: &[Nimber]) -> Working {
        let list = Formula::new("[#]", &[&Formula::list(heaps.iter().map(Nimber::size))]);
        let least = mex(heaps.iter().cloned()).size();
        let conclusion = Formula::new("mex(#) == #", &[&list, &least]);
        let found = if least.bits() == 0 {
            "It lacks #"
        } else {
            "It holds every whole number below #, but not that one"
        };
        let sentence = format!("The mex is the least whole number that is not in the list. {found}, so !.");
        let grounds = [
            Formula::new("all(member(k, #) for k in [0..# - 1])", &[&list, &least]),
            Formula::new("not member(#, #)", &[&least, &list]),
        ];
        vec![Step::new("mex", &sentence, &[&least, &conclusion]).resting_on(grounds)].into()
    }

    /// The nim sum of the sizes of `heaps`, by their powers of two. If those are too many, they are not listed.
    pub fn explain_sum(heaps: &[Nimber]) -> Working {
        let sizes: Vec<BigUint> = heaps.iter().map(Nimber::size).collect();
        let total = heaps.iter().cloned().sum::<Nimber>().size();
        let conclusion = Formula::equal(&Formula::joined("⊕", &sizes), &total);
        let rule = "In a nim sum, write each number as a sum of different powers of two. Equal powers cancel in pairs";
        if sizes.iter().map(BigUint::count_ones).sum::<u64>() > MOST_LISTED {
            return vec![Step::new(
                "nim sum",
                &format!("{rule}, and the rest add. That gives !."),
                &[&conclusion],
            )]
            .into();
        }
        let mut counts = BTreeMap::<BigUint, u32>::new();
        let mut details = Vec::new();
        for size in &sizes {
            let own = powers(size);
            details.push(match own.len() {
                0 => Step::new("binary", "# has none.", &[size]),
                1 => Step::new("binary", "# is one already.", &[size]),
                _ => Step::new("binary", "!.", &[&Formula::equal(size, &Formula::joined("+", &own))]),
            });
            own.into_iter().for_each(|power| *counts.entry(power).or_default() += 1);
        }
        let unpaired: Vec<BigUint> =
            counts.into_iter().rev().filter(|(_, count)| count % 2 == 1).map(|(power, _)| power).collect();
        let rest = match unpaired.len() {
            0 => Step::new("nim sum", "Nothing is left, so !.", &[&conclusion]),
            _ => {
                let left = Formula::joined("+", &unpaired);
                Step::new("nim sum", "What is left is #, so !.", &[&left, &conclusion])
                    .resting_on([Formula::equal(&left, &total)])
            }
        };
        vec![Step::new("nim sum", &format!("{rule}:"), &[]).in_detail(details), rest].into()
    }

    /// The nim product of the sizes, by Fermat powers; unless they have more than 64 pairs of binary ones.
    pub fn explain_product(&self, other: &Nimber, budget: &Budget) -> Result<Option<Working>> {
        let (a, b) = (self.size(), other.size());
        if a.count_ones().max(1).saturating_mul(b.count_ones().max(1)) > MOST_LISTED {
            return Ok(None);
        }
        let mut products = Products { steps: Vec::new(), met: BTreeSet::new(), budget };
        let product = products.work(&a, &b)?;
        let rules = Step::new(
            "Fermat powers",
            "The Fermat powers are #, and so on, each the square of the last. A Fermat power times any lesser number is the \
             ordinary product, and its nim square is three halves of it. Nim multiplication is associative, and distributes \
             over nim sums. From the least products up:",
            &[&Formula::list([2, 4, 16, 256])],
        );
        let conclusion = Step::new("conclusion", "So !.", &[&Formula::equal(&times(&a, &b), &product)]);
        Ok(Some(vec![rules.in_detail(products.steps), conclusion].into()))
    }
}

/// The steps so far, each after those that it needs.
struct Products<'a> {
    steps: Vec<Step>,
    met: BTreeSet<[BigUint; 2]>,
    budget: &'a Budget,
}

impl Products<'_> {
    /// The product, with a step for it unless it is trivial or has one.
    fn lesser(&mut self, a: &BigUint, b: &BigUint) -> Result<BigUint> {
        let pair = [a.min(b).clone(), a.max(b).clone()];
        if pair[0].bits() > 1 && self.met.len() < MOST_WORKED && self.met.insert(pair) {
            return self.work(a, b);
        }
        self.product(a, b)
    }

    fn product(&self, a: &BigUint, b: &BigUint) -> Result<BigUint> {
        Ok(Nimber::new(a.clone()).try_mul(&Nimber::new(b.clone()), self.budget)?.size())
    }

    fn work(&mut self, a: &BigUint, b: &BigUint) -> Result<BigUint> {
        let product = self.product(a, b)?;
        let asked = times(a, b);
        let equation = Formula::equal(&asked, &product);
        let step = if a.min(b).bits() <= 1 {
            Step::new("nim product", "!, as in ordinary arithmetic.", &[&equation])
        } else if a.count_ones() > 1 || b.count_ones() > 1 {
            let pairs: Vec<_> = powers(a)
                .into_iter()
                .flat_map(|p| powers(b).into_iter().map(move |q| (p.clone(), q)))
                .collect();
            let terms = pairs.iter().map(|(p, q)| self.lesser(p, q)).collect::<Result<Vec<_>>>()?;
            let spread = Formula::joined("⊕", pairs.iter().map(|(p, q)| times(p, q)));
            let chain =
                Formula::new("# == # == # == #", &[&asked, &spread, &Formula::joined("⊕", terms), &product]);
            Step::new("distributive law", "Split into powers of two: !.", &[&chain])
        } else {
            // The Fermat powers in 2^k are those of the binary ones of k.
            match (a.bits() - 1) & (b.bits() - 1) {
                0 => Step::new(
                    "Fermat powers",
                    "!, the ordinary product, since they have no Fermat power in common.",
                    &[&equation],
                )
                .resting_on([Formula::new("#·# == #", &[a, b, &product])]),
                shared => self.with_shared_power(a, b, 1 << shared.ilog2(), &product)?,
            }
        };
        self.steps.push(step);
        Ok(product)
    }

    /// For two powers of two that both have the Fermat power 2^`exponent` as a factor.
    fn with_shared_power(
        &mut self,
        a: &BigUint,
        b: &BigUint,
        exponent: u64,
        product: &BigUint,
    ) -> Result<Step> {
        let fermat = BigUint::from(1u8) << exponent;
        let square = &fermat * 3u8 / 2u8;
        if *a == fermat && *b == fermat {
            let step = Step::new(
                "Fermat powers",
                "!, three halves of a Fermat power.",
                &[&Formula::equal(&times(a, b), product)],
            );
            return Ok(step.resting_on([Formula::new("3·#/2 == #", &[a, product])]));
        }
        let (rest_of_a, rest_of_b) = (a >> exponent, b >> exponent);
        self.lesser(&fermat, &fermat)?;
        let rest = self.lesser(&rest_of_a, &rest_of_b)?;
        self.lesser(&square, &rest)?;
        let others =
            Formula::joined("⊗", [&rest_of_a, &rest_of_b].into_iter().filter(|factor| factor.bits() > 1));
        let chain = Formula::new(
            "# == (#) ⊗ @ == # == #",
            &[&times(a, b), &times(&fermat, &fermat), &others, &times(&square, &rest), product],
        );
        Ok(Step::new("Fermat powers", "Both have the Fermat power # as a factor: !.", &[&fermat, &chain]))
    }
}
