//! Sylver Coinage and semigroup rows, and their plain baselines.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::harness::Bench;

pub(super) fn rows(bench: &Bench) -> Result<()> {
    let beside = |name: &str, expression: &str, label: &str, baseline: &[&str]| {
        if bench.wants(name) {
            let theirs = bench.baseline(baseline)?;
            for (threads, words) in [("1", "one thread"), ("2", "two threads")] {
                let ours = bench.repeated(&["eval", "--threads", threads, expression])?;
                ensure!(ours.output == theirs.output, "{name}: the answers differ");
                bench.print(&format!("{name}, {words}"), &ours, Some((label, theirs.seconds)));
            }
        }
        Ok(())
    };
    beside(
        "Sylver: all winning moves of {16,19}",
        "sylver_moves([16,19])",
        "bitset search",
        &["sylver", "16", "19"],
    )?;
    beside("Census to genus 55", "count_semigroups(55)", "plain batches", &["census", "55"])?;
    for (position, winner) in [("{8,30,34}", "49337"), ("{6,44,82}", "5993171")] {
        let name = format!("Sylver: least odd winner of {position}");
        bench.alone(&name, &["eval", &format!("sylver_odd_winner({position})")], winner)?;
    }
    let name = "Semigroup: Frobenius number and genus, 10 generators near 10^6";
    if bench.wants(name) {
        let mut rng = fastrand::Rng::with_seed(1);
        let generators: Vec<u32> = (0..10).map(|_| rng.u32(1_000_000..1_100_000)).collect();
        let both = format!("let s = {generators:?} in [frobenius(s), genus(s)]");
        bench.print(name, &bench.repeated(&["eval", &both])?, None);
    }
    for (name, expression, answer) in [
        ("the count with Frobenius number 121", "count_semigroups_by_frobenius(121)", "2937342548770115212"),
        (
            "Wilf's inequality for all of genus 25",
            "all(wilf_number(S) >= 0 for S in semigroups_with_genus(25))",
            "true",
        ),
    ] {
        bench.alone(&format!("Semigroups: {name}"), &["eval", expression], answer)?;
    }
    let name = "Semigroup: catenary degree, delta set and presentation, 5 generators near 1,000";
    if bench.wants(name) {
        let mut rng = fastrand::Rng::with_seed(1);
        let generators: Vec<u32> = (0..5).map(|_| rng.u32(1000..2000)).collect();
        let all =
            format!("let s = {generators:?} in [catenary_degree(s), delta_set(s), minimal_presentation(s)]");
        bench.print(name, &bench.repeated(&["eval", &all])?, None);
    }
    bench.single(
        "Long: all winning moves of {19,23}, two threads",
        &["eval", "--threads", "2", "sylver_moves([19,23])"],
        "[119,227]",
    )
}

/// The elements below 320.
type Elements = [u64; 5];

fn gaps(elements: Elements) -> impl Iterator<Item = usize> {
    let holes = move |word: usize| {
        let rests = std::iter::successors(Some(!elements[word]), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * word + rest.trailing_zeros() as usize)
    };
    (0..5).flat_map(holes)
}

fn name(mut elements: Elements, mut n: usize, frobenius: usize) -> Elements {
    while n <= frobenius {
        let (skip, bits) = (n / 64, n % 64);
        for i in (skip..5).rev() {
            elements[i] |= elements[i - skip] << bits
                | if i > skip { elements[i - skip - 1] >> 1 >> (63 - bits) } else { 0 };
        }
        n *= 2;
    }
    elements
}

/// A winning move, or 0 if there is none, or 1 for an ender.
fn winner(elements: Elements, memo: &mut FxHashMap<Elements, usize>) -> usize {
    let genus = elements.iter().map(|word| word.count_zeros() as usize).sum::<usize>();
    let frobenius =
        (0..5).rfind(|&i| elements[i] != u64::MAX).map_or(0, |i| 64 * i + (!elements[i]).ilog2() as usize);
    if frobenius > 1 && genus == frobenius / 2 + 1 {
        return 1;
    } else if let Some(&known) = memo.get(&elements) {
        return known;
    }
    let mut paired = [false; 320];
    let wins = |&x: &usize| {
        let reply = if paired[x] { 1 } else { winner(name(elements, x, frobenius), memo) };
        paired[reply] = true;
        reply == 0
    };
    let found = gaps(elements).skip(1).find(wins).unwrap_or(0);
    memo.insert(elements, found);
    found
}

/// All winning moves, by a search on bitsets with a full memo, the ender test and paired moves.
pub(crate) fn plain_moves(generators: &[usize]) -> String {
    let (root, mut memo) =
        (generators.iter().fold([1, 0, 0, 0, 0], |set, &n| name(set, n, 319)), FxHashMap::default());
    let moves: Vec<usize> =
        gaps(root).skip(1).filter(|&x| winner(name(root, x, 319), &mut memo) == 0).collect();
    format!("{moves:?}").replace(' ', "")
}

/// Counts the semigroups of one genus up to 63 in batches. For each multiplicity m and Frobenius number F
/// it branches on the numbers up to F - m, and leaves those above to a binomial coefficient.
pub(crate) fn plain_census(genus: u32) -> u64 {
    struct Count {
        genus: u32,
        multiplicity: u32,
        frobenius: u32,
        binomials: [[u64; 64]; 64],
        total: u64,
    }
    fn between(low: u32, high: u32) -> u128 {
        ((1 << high) - 1) & !((2 << low) - 1)
    }
    impl Count {
        fn lower(&mut self, monoid: u128, from: u32) {
            let f = self.frobenius;
            let open = !(monoid | monoid.reverse_bits() >> (127 - f));
            let middle = open & between(f / 2, f - self.multiplicity + 1);
            self.middle(monoid, monoid, middle, self.genus - (f / 2 + 1));
            for n in (from..f.div_ceil(2)).filter(|n| open >> n & 1 == 1) {
                self.admit(monoid, n);
            }
        }

        fn admit(&mut self, monoid: u128, n: u32) {
            let f = self.frobenius;
            let doublings = std::iter::successors(Some(n), |m| Some(2 * m)).take_while(|&m| m <= f);
            let larger = doublings.fold(monoid, |sums, m| sums | sums << m);
            if larger >> f & 1 == 0 {
                self.lower(larger, n + 1);
            }
        }

        fn middle(&mut self, monoid: u128, mut members: u128, mut open: u128, spare: u32) {
            while open != 0 && spare > 0 {
                let n = open.trailing_zeros();
                self.middle(monoid, members, open & (open - 1), spare - 1);
                members |= monoid << n;
                open &= !members;
            }
            let top = between(self.frobenius - self.multiplicity, self.frobenius);
            self.total += self.binomials[(top & !members).count_ones() as usize][spare as usize];
        }
    }
    let mut binomials = [[0; 64]; 64];
    for (n, k) in (0..64).flat_map(|n| (0..=n).map(move |k| (n, k))) {
        binomials[n][k] = if k == 0 { 1 } else { binomials[n - 1][k - 1] + binomials[n - 1][k] };
    }
    // The total starts with the semigroup whose gaps are 1 to the genus.
    let mut count = Count { genus, multiplicity: 0, frobenius: 0, binomials, total: 1 };
    for (m, f) in (2..=genus).flat_map(|m| (m + 1..2 * genus).map(move |f| (m, f))) {
        (count.multiplicity, count.frobenius) = (m, f);
        match f < 2 * m {
            true => count.total += binomials[(f - m - 1) as usize][(genus - m) as usize],
            false => count.admit(1, m),
        }
    }
    count.total
}
