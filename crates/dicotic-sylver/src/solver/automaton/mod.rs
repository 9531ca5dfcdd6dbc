//! The Periodicity Theorem, which finds the least odd winning move with gcd 2, or shows that there is none.
//!
//! Let S = 2T. Once its odd elements pass the Frobenius number of T, a later position is a *shape*
//! (H, I) in a *row* x: its even part is 2H, and its odd part is x + 2I. Shapes are finite in number.
//! A move leads to the same row, to one of the F(H) rows before, or to 2H with one small odd number.
//! So each row's P-positions follow from the last few rows, and the sequence of rows must repeat.

mod rows;
mod shapes;

use dicotic_base::Result;
use rayon::prelude::*;
pub(super) use rows::{Rows, Runs};
use rustc_hash::FxHashMap;
use shapes::Shapes;

use super::finite::Finite;
use dicotic_semigroups::apery::Apery;

/// Rows between two looks at the limits.
const ROWS_PER_POLL: u64 = 256;

/// What is known of the odd moves in 2H.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Odd {
    LeastWinner(u64),
    AllLose,
    LoseBelow(u64),
}

/// By H.
pub(super) type Findings = FxHashMap<Apery, Odd>;

/// An even part whose shapes may still be P.
struct Part {
    semigroup: Apery,
    /// F(H), or 0 if H has no gaps.
    reach: u64,
    shapes: Shapes,
    /// Each move 2d to another such part, as d and that part's number.
    even_moves: Vec<(u64, usize)>,
    /// Where its shapes begin in a row, in words of 64.
    start: usize,
}

/// Bits to set, so many words after the start of the present row.
type Mark = (u32, u64);

fn reach(semigroup: &Apery) -> u64 {
    semigroup.conductor().saturating_sub(1)
}

/// Tries the odd moves below `bound` by search.
pub(super) fn search_below(
    even: &Apery,
    bound: u64,
    findings: &mut Findings,
    finite: &mut Finite,
    until: u64,
) -> Result<Odd> {
    let (found, position) = (findings.entry(even.clone()).or_insert(Odd::LoseBelow(3)), even.times(2));
    while let Odd::LoseBelow(y) = *found {
        // The Quiet End Theorem, whose one exception is the move 3 in {2}.
        *found = if y > reach(even).max(3) && even.is_symmetric() {
            Odd::AllLose
        } else if y >= bound {
            break;
        } else {
            match finite.is_p(&position.with(y), until)? {
                Some(true) => Odd::LeastWinner(y),
                Some(false) => Odd::LoseBelow(y + 2),
                None => break,
            }
        };
    }
    Ok(*found)
}

/// Settles the odd moves in 2T, unless the work spent reaches `until` first.
pub(super) fn odd_moves(
    root: &Apery,
    findings: &mut Findings,
    finite: &mut Finite,
    until: u64,
) -> Result<Odd> {
    // From this row on, every move is of one of the three kinds.
    let first_row = ((3 * reach(root) + 1) | 1).max(5);
    if let Odd::LoseBelow(y) = search_below(root, first_row, findings, finite, until)?
        && y >= first_row
        && let Some(parts) = live_parts(root, first_row, findings, finite, until)?
    {
        Automaton::new(parts, finite)?.run(first_row, findings, finite, until)?;
    }
    Ok(findings[root])
}

/// The even parts that matter in `row`, fewest gaps first. Once an odd y wins in 2H, it wins in
/// every shape over H past the row y + 2F(H).
fn live_parts(
    root: &Apery,
    row: u64,
    findings: &mut Findings,
    finite: &mut Finite,
    until: u64,
) -> Result<Option<Vec<Part>>> {
    let (mut live, mut next, mut seen) = (vec![root.clone()], 0, rustc_hash::FxHashSet::default());
    while let Some(even) = live.get(next).cloned() {
        for larger in even.gaps().map(|d| even.with(d)).filter(|larger| seen.insert(larger.clone())) {
            let bound = row - 2 * reach(&larger);
            match search_below(&larger, bound, findings, finite, until)? {
                Odd::LoseBelow(y) if y < bound => return Ok(None),
                Odd::LeastWinner(y) if y < bound => {}
                _ => live.push(larger),
            }
        }
        next += 1;
    }
    live.sort_by_cached_key(Apery::genus);
    let numbers: FxHashMap<&Apery, usize> = live.iter().zip(0..).collect();
    let (mut parts, mut start) = (Vec::new(), 0);
    for even in &live {
        let shapes = Shapes::over(even, finite.budget)?;
        let (words, even_moves) = (
            shapes.ideals.len().div_ceil(64),
            even.gaps().filter_map(|d| Some((d, *numbers.get(&even.with(d))?))),
        );
        finite.spend(shapes.ideals.len() as u64 * (8 + 2 * reach(even)))?;
        if finite.spent >= until {
            return Ok(None);
        }
        parts.push(Part {
            semigroup: even.clone(),
            reach: reach(even),
            shapes,
            even_moves: even_moves.collect(),
            start,
        });
        start += words;
    }
    Ok(Some(parts))
}

struct Automaton {
    parts: Vec<Part>,
    /// The words in a row.
    width: usize,
    /// For each shape, those that have it as an option, and itself. P-positions are rare, so each
    /// marks these as N.
    marks: Vec<Vec<Mark>>,
}

impl Automaton {
    fn new(parts: Vec<Part>, finite: &Finite) -> Result<Automaton> {
        let width = parts.iter().map(|part| part.shapes.ideals.len().div_ceil(64)).sum::<usize>();
        if width as u64 * (parts[parts.len() - 1].reach + 1) > u32::MAX.into() {
            return Err(dicotic_base::Interrupted::Full("the position has too many shapes").into());
        }
        let budget = finite.budget;
        let marks_from = |(number, part): (usize, &Part)| -> Result<Vec<Vec<Mark>>> {
            let (even, mut marks) =
                (&part.semigroup, vec![Vec::<Mark>::new(); part.shapes.ideals.len().next_multiple_of(64)]);
            // Takes one kind of move from each shape of `parent`, which lies so many rows later.
            let mut reverse = |parent: &Part, rows: u64, option: &dyn Fn(&Apery) -> Option<Apery>| {
                for (shape, ideal) in parent.shapes.ideals.iter().enumerate() {
                    let Some(option) = option(ideal) else { continue };
                    let (marks, offset) = (
                        &mut marks[part.shapes.number(&option)],
                        (rows as usize * width + parent.start + shape / 64) as u32,
                    );
                    match marks.last_mut() {
                        Some((last, bits)) if *last == offset => *bits |= 1 << (shape % 64),
                        _ => marks.push((offset, 1 << (shape % 64))),
                    }
                }
                budget.poll()
            };
            reverse(part, 0, &|ideal| Some(ideal.clone()))?;
            for d in even.gaps() {
                reverse(part, 0, &|ideal| (!ideal.contains(d)).then(|| ideal.with_shifted(even, d)))?;
            }
            for d in 1..=part.reach {
                reverse(part, d, &|ideal| Some(even.with_shifted(ideal, d)))?;
            }
            for parent in &parts[number..] {
                for &(d, _) in parent.even_moves.iter().filter(|&&(_, to)| to == number) {
                    reverse(parent, 0, &|ideal| Some(ideal.with(d)))?;
                }
            }
            Ok(marks)
        };
        let marks =
            parts.par_iter().enumerate().with_max_len(1).map(marks_from).collect::<Result<Vec<_>>>()?;
        let marks = marks.into_iter().flatten().collect();
        Ok(Automaton { parts, width, marks })
    }

    /// The parts that the root still reaches, when those in `live` alone can hold P-positions.
    fn reachable(&self, live: &[usize]) -> Vec<usize> {
        let mut is_reached = vec![false; self.parts.len()];
        is_reached[self.parts.len() - 1] = true;
        for &number in live.iter().rev() {
            if is_reached[number] {
                self.parts[number].even_moves.iter().for_each(|&(_, to)| is_reached[to] = true);
            }
        }
        live.iter().copied().filter(|&number| is_reached[number]).collect()
    }

    fn run(&self, first_row: u64, findings: &mut Findings, finite: &mut Finite, until: u64) -> Result<()> {
        let root = self.parts.len() - 1;
        let window = (self.parts[root].reach as usize + 1) * self.width;
        // The window of rows slides along the tape, and is moved back when it reaches the end.
        let (mut tape, mut at) = (vec![0u64; 4 * window + 1024], 0);
        let semigroup = &self.parts[root].semigroup;
        let fits = |rows: &&Rows| rows.window.len() == window && rows.live.iter().all(|&part| part <= root);
        let start = finite.runs.get(semigroup).filter(fits).cloned().unwrap_or_else(|| Rows {
            row: first_row - 2 * self.parts[root].reach,
            live: (0..=root).collect(),
            patience: 1,
            ..Rows::default()
        });
        tape[..start.window.len()].copy_from_slice(&start.window);
        let Rows { mut row, mut live, mut dying, mut earlier, mut since, mut patience, .. } = start;
        let (mut work, mut unkept) = (0, 0);
        loop {
            let rows = &mut tape[at..at + window];
            for &number in &live {
                let part = &self.parts[number];
                let count = part.shapes.ideals.len();
                // The rows that seed the automaton have options that it does not see.
                let is_seed = row < first_row;
                for word in (0..count.div_ceil(64)).filter(|_| !is_seed || row + 2 * part.reach >= first_row)
                {
                    while let shape = 64 * word + rows[part.start + word].trailing_ones() as usize
                        && shape < count.min(64 * word + 64)
                    {
                        if is_seed {
                            let position = shapes::position(&part.semigroup, &part.shapes.ideals[shape], row);
                            let Some(is_p) = finite.is_p(&position, until)? else { return Ok(()) };
                            if !is_p {
                                rows[part.start + word] |= 1 << (shape % 64);
                                continue;
                            }
                        }
                        let marks = &self.marks[64 * part.start + shape];
                        marks.iter().for_each(|&(offset, bits)| rows[offset as usize] |= bits);
                        work += marks.len() as u64;
                        if shape + 1 == count && dying.iter().all(|&(other, _)| other != number) {
                            findings.insert(part.semigroup.clone(), Odd::LeastWinner(row));
                            if number == root {
                                return Ok(());
                            }
                            dying.push((number, row + 2 * part.reach + 2));
                        }
                    }
                }
            }
            (row, at) = (row + 2, at + self.width);
            if at + window > tape.len() {
                tape.copy_within(at.., 0);
                let kept = tape.len() - at;
                tape[kept..].fill(0);
                at = 0;
            }
            let state = &tape[at..at + window];
            if row <= first_row || !dying.is_empty() {
                for (dead, _) in dying.extract_if(.., |&mut (_, end)| end <= row) {
                    live.retain(|&number| number != dead);
                    live = self.reachable(&live);
                }
                earlier.clear();
                (since, patience) = (0, 1);
            } else if earlier.first() == state.first() && earlier == state {
                tracing::debug!(row, period = 2 * since, "the rows repeat");
                findings
                    .extend(live.iter().map(|&number| (self.parts[number].semigroup.clone(), Odd::AllLose)));
                return Ok(());
            } else if since >= patience {
                (earlier, since, patience) = (state.to_vec(), 0, 2 * patience);
            }
            since += 1;
            if (row / 2).is_multiple_of(ROWS_PER_POLL) || work > 1 << 20 {
                let scans = ROWS_PER_POLL + std::mem::take(&mut work) / 64;
                // Copying the window must stay a small part of the work.
                unkept += scans;
                if row > first_row && unkept >= window as u64 {
                    let [window, earlier] = [state, &earlier].map(<[u64]>::to_vec);
                    let rows = Rows {
                        row,
                        window,
                        live: live.clone(),
                        dying: dying.clone(),
                        earlier,
                        since,
                        patience,
                    };
                    finite.runs.insert(semigroup.clone(), rows);
                    unkept = 0;
                }
                finite.spend(scans)?;
                if finite.spent >= until {
                    return Ok(());
                }
            }
        }
    }
}
