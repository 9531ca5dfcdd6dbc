//! The fast search for gcd 1. A position is its Kunz vector: a byte for each residue, counting the
//! gaps in that class.

mod kernel;
mod search;
mod table;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use dicotic_base::{Budget, Interrupted};
use search::{Search, Team};
use table::Table;
use wide::u8x16;

use super::finite::{Engine, Stint};
use dicotic_semigroups::apery::Apery;

type Key<const N: usize> = [u8x16; N];

pub(super) fn fits(position: &Apery) -> bool {
    position.modulus() <= 64 && position.conductor() <= 254 * position.modulus()
}

pub(super) fn engine(modulus: u64) -> Box<dyn Engine> {
    match modulus as usize {
        modulus @ ..=16 => Box::new(Packed::<1>::new(modulus)),
        modulus @ ..=32 => Box::new(Packed::<2>::new(modulus)),
        modulus => Box::new(Packed::<4>::new(modulus)),
    }
}

struct Packed<const N: usize> {
    modulus: usize,
    table: Table,
    kernel: kernel::Kernel<N>,
    busy: Box<[AtomicU64]>,
}

impl<const N: usize> Packed<N> {
    fn new(modulus: usize) -> Self {
        let (kernels, busy) = (kernel::available(), bytemuck::zeroed_slice_box(1 << 14));
        Packed { modulus, table: Table::new(modulus, 1 << 13), kernel: kernels[kernels.len() - 1], busy }
    }

    fn key(position: &Apery) -> Key<N> {
        let mut key = [u8x16::splat(0); N];
        bytemuck::bytes_of_mut(&mut key)
            .iter_mut()
            .zip(position.kunz())
            .for_each(|(byte, gaps)| *byte = gaps as u8);
        key
    }
}

impl<const N: usize> Engine for Packed<N> {
    fn work(
        &mut self,
        position: &Apery,
        stint: Stint,
        budget: &Budget,
    ) -> Result<(Option<bool>, u64), Interrupted> {
        self.reserve(0, budget)?;
        let team = Team {
            table: &self.table,
            kernel: self.kernel,
            modulus: self.modulus,
            trusts_enders: stint.trusts_enders,
            quota: stint.scans,
            budget,
            stop: AtomicBool::new(false),
            busy: if stint.in_parallel { &self.busy } else { &[] },
        };
        let frobenius = position.conductor() as usize - 1;
        let work = || {
            let mut search = Search::new(&team, frobenius);
            let is_p = search.is_p(Self::key(position), frobenius).ok();
            team.stop.store(true, Relaxed);
            (is_p, search.scans)
        };
        let results = if stint.in_parallel { rayon::broadcast(|_| work()) } else { vec![work()] };
        Ok((results.iter().find_map(|result| result.0), results.iter().map(|result| result.1).sum()))
    }

    fn p_positions(&self) -> Box<dyn Iterator<Item = Apery> + '_> {
        let kunz = |key: Key<N>| {
            Apery::from_kunz(bytemuck::bytes_of(&key)[..self.modulus].iter().map(|&gaps| gaps.into()))
        };
        Box::new(self.table.keys().map(kunz))
    }

    fn reserve(&mut self, count: usize, budget: &Budget) -> Result<(), Interrupted> {
        if let Some(factor) = self.table.growth_for(count) {
            budget.reserve(factor as u64 * self.table.bytes())?;
            let mut larger = Table::new(self.modulus, factor * self.table.slots());
            self.table.keys::<N>().try_for_each(|key| budget.check().map(|()| larger.insert_alone(&key)))?;
            self.table = larger;
        }
        Ok(())
    }

    fn learn(&mut self, p_position: Apery, budget: &Budget) -> Result<(), Interrupted> {
        self.reserve(0, budget).map(|()| self.table.insert_alone(&Self::key(&p_position)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::grundy;

    fn check<const N: usize>(generators: &[u64]) {
        let budget = Budget::new();
        let root = generators[1..].iter().fold(Apery::multiples(generators[0]), |monoid, &n| monoid.with(n));
        let expected: Vec<bool> =
            root.moves().map(|x| grundy::value(&root.with(x), &budget) == Ok(0)).collect();
        let modulus = generators[0] as usize;
        let cases = |kernel| {
            [(kernel, false, 1 << 13), (kernel, true, 1 << 13), (kernel, false, 2 * kernel::CACHED_SLOTS)]
        };
        for (kernel, in_parallel, slots) in kernel::available().into_iter().flat_map(cases) {
            let mut engine =
                Packed::<N> { kernel, table: Table::new(modulus, slots), ..Packed::new(modulus) };
            let stint = Stint { scans: 50, in_parallel, trusts_enders: true };
            let mut is_p =
                |x| (0..).find_map(|_| engine.work(&root.with(x), stint, &budget).unwrap().0).unwrap();
            assert_eq!(root.moves().map(&mut is_p).collect::<Vec<_>>(), expected, "{generators:?}");
        }
    }

    #[test]
    fn every_kernel_agrees_with_the_grundy_values() {
        check::<1>(&[3, 100]);
        check::<1>(&[7, 11]);
        check::<1>(&[16, 9, 13]);
        check::<2>(&[17, 6, 22]);
        check::<2>(&[32, 7, 13]);
        check::<4>(&[33, 5, 17]);
        check::<4>(&[64, 6, 13]);
    }
}
