//! One thread's depth-first search.
//!
//! Only P-positions are stored, since an N-position is quickly proved again by its stored option.
//! So a search may stop at any time, and a new one from the root loses almost nothing.
//!
//! Refutations are inherited. If y answers x in S with the P-position Q, then x loses in every
//! position between S and W = Q without y, since y still leads to Q.
//!
//! A reply is taken on the word of the filter alone, and is looked up once its slot has had time to arrive. Nothing is
//! stored or entered before that.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use dicotic_base::{Budget, deep};

use super::Key;
use super::kernel::{Inherited, Kernel, Line, Scan, portable_above};
use super::table::{Table, hash};

/// In place of a coordinate of W, for a move that is not refuted.
const UNREFUTED: u8 = u8::MAX;

/// What the threads of one search share.
pub(super) struct Team<'a, const N: usize> {
    pub table: &'a Table,
    pub kernel: Kernel<N>,
    pub modulus: usize,
    pub trusts_enders: bool,
    /// The scans after which a thread stops the search, once it has stored something.
    pub quota: u64,
    pub budget: &'a Budget,
    pub stop: AtomicBool,
    /// The hashes of positions that threads are inside. Empty for a thread that works alone.
    pub busy: &'a [AtomicU64],
}

pub(super) struct Stopped;

/// A position that is being searched.
#[derive(Default)]
struct Frame<const N: usize> {
    options: Vec<(usize, Key<N>)>,
    /// The replies that are not yet looked up: the place of the option, the reply, and what that reaches.
    presumed: Vec<(usize, usize, Key<N>)>,
    /// For each residue a row of `width` blocks, which holds that coordinate of W for each move.
    refutations: Vec<[u8; 64]>,
    width: usize,
    depth: u8,
}

impl<const N: usize> Frame<N> {
    fn known(&self, (level, residue): (u8, u8)) -> Inherited<'_> {
        let refutations = &self.refutations[usize::from(residue) * self.width..][..self.width];
        Inherited { depth: self.depth, refutations, level }
    }

    /// Records that `x` loses in the positions within `semigroup`.
    fn refute(&mut self, x: usize, semigroup: &Key<N>) {
        let (column, stride) = (&mut self.refutations.as_flattened_mut()[x..], 64 * self.width);
        for (entry, &coordinate) in column.iter_mut().step_by(stride).zip(bytemuck::bytes_of(semigroup)) {
            *entry = coordinate;
        }
    }

    /// Records that `x` loses to a reply with this `residue`, which reaches a P-position. W is that, less the reply.
    fn refute_by(&mut self, x: usize, reached: &Key<N>, residue: u8) {
        self.refute(x, reached);
        let coordinate = bytemuck::bytes_of(reached)[usize::from(residue)];
        self.refutations[usize::from(residue) * self.width + x / 64][x % 64] = coordinate + 1;
    }

    /// Looks up the presumed replies, and takes back what rested on any false one. Gives the place of the first of those.
    fn confirm(&mut self, table: &Table) -> Option<usize> {
        let mut first = None;
        while let Some((place, reply, reached)) = self.presumed.pop() {
            if !table.holds_unfiltered(&reached, hash(&reached)) {
                let x = self.options[place].0;
                for mistaken in [x, reply.max(x)] {
                    self.refute(mistaken, &[UNREFUTED.into(); N]);
                }
                first = Some(place);
            }
        }
        first
    }

    fn inherit(&mut self, parent: &Frame<N>, known: Inherited) {
        self.refutations.clear();
        for row in parent.refutations.chunks_exact(parent.width) {
            self.refutations.extend(row.iter().zip(&known.refutations[..self.width]).map(
                |(block, moved)| {
                    std::array::from_fn(|i| block[i] | if moved[i] > known.level { UNREFUTED } else { 0 })
                },
            ));
        }
    }
}

pub(super) struct Search<'a, const N: usize> {
    team: &'a Team<'a, N>,
    line: Line,
    spare_frames: Vec<Frame<N>>,
    /// 2^32 over the modulus, rounded up.
    reciprocal: u64,
    pub scans: u64,
}

impl<'a, const N: usize> Search<'a, N> {
    pub(super) fn new(team: &'a Team<'a, N>, frobenius: usize) -> Self {
        let (line, reciprocal) = (
            Line::new(team.modulus, frobenius, team.trusts_enders),
            (1u64 << 32).div_ceil(team.modulus as u64),
        );
        Search { team, line, spare_frames: Vec::new(), reciprocal, scans: 0 }
    }

    /// The quotient and the residue of `x`.
    fn split(&self, x: usize) -> (u8, u8) {
        let quotient = (x as u64 * self.reciprocal) >> 32;
        (quotient as u8, (x - quotient as usize * self.team.modulus) as u8)
    }

    /// Whether the previous player wins.
    pub(super) fn is_p(&mut self, key: Key<N>, frobenius: usize) -> Result<bool, Stopped> {
        let width = frobenius / 64 + 1;
        let refutations = vec![[UNREFUTED; 64]; width * self.team.modulus];
        let top = Frame { refutations, width, depth: self.split(frobenius).0 + 1, ..Frame::default() };
        self.scans += 1;
        Ok(match self.scan_surely(key, top.known((0, 0))) {
            Scan::Nothing(frobenius) => self.enter(key, frobenius, &top, (0, 0))?.is_none(),
            _ => false,
        })
    }

    /// Finds the least move to a P-position in the table.
    fn scan_surely(&mut self, key: Key<N>, known: Inherited) -> Scan<Key<N>> {
        let table = self.team.table;
        self.line.options(key, known, portable_above, |_, option| match table.holds(&option, hash(&option)) {
            true => ControlFlow::Break(option),
            false => ControlFlow::Continue(()),
        })
    }

    /// A winning move and the P-position that it reaches, for a position with none in the table.
    fn enter(
        &mut self,
        key: Key<N>,
        frobenius: usize,
        parent: &Frame<N>,
        moved: (u8, u8),
    ) -> Result<Option<(usize, Key<N>)>, Stopped> {
        let team = self.team;
        if team.table.holds(&key, hash(&key)) {
            return Ok(None);
        }
        if team.stop.load(Relaxed) || team.budget.check().is_err() {
            return Err(Stopped);
        }
        let (mut frame, known) = (self.spare_frames.pop().unwrap_or_default(), parent.known(moved));
        (frame.width, frame.depth) = (frobenius / 64 + 1, self.split(frobenius).0 + 1);
        frame.inherit(parent, known);
        frame.options.clear();
        frame.presumed.clear();
        self.line.options(key, known, portable_above, |x, option| {
            frame.options.push((x, option));
            ControlFlow::<()>::Continue(())
        });
        let winner = deep(|| self.try_moves(&mut frame));
        self.spare_frames.push(frame);
        if let Ok(None) = winner {
            team.table.insert(&key);
            if self.scans > team.quota || team.table.is_crowded() {
                team.stop.store(true, Relaxed);
            }
        }
        winner
    }

    fn try_moves(&mut self, frame: &mut Frame<N>) -> Result<Option<(usize, Key<N>)>, Stopped> {
        let (team, first_round) = (self.team, frame.options.len());
        // The second is the place of an option that the filter has misled.
        let (mut next, mut misled) = (0, None);
        loop {
            let Some(&(x, option)) = frame.options.get(next) else {
                misled = frame.confirm(team.table);
                let Some(place) = misled else { return Ok(None) };
                next = place;
                continue;
            };
            let place = next;
            next += 1;
            if frame.refutations[x / 64][x % 64] != UNREFUTED {
                continue;
            }
            self.scans += 1;
            let moved = self.split(x);
            let scan = match misled == Some(place) {
                true => self.scan_surely(option, frame.known(moved)),
                false => (team.kernel)(&mut self.line, team.table, &option, frame.known(moved)),
            };
            let (reply, reached) = match scan {
                Scan::Found(reply, reached) => {
                    frame.presumed.push((place, reply, reached));
                    (reply, reached)
                }
                Scan::Ender => {
                    frame.refute(x, &option);
                    continue;
                }
                Scan::Nothing(_) if let Some(earlier) = frame.confirm(team.table) => {
                    (next, misled) = (earlier, Some(earlier));
                    continue;
                }
                Scan::Nothing(frobenius) => {
                    let hash = hash(&option);
                    let flag = team.busy.get(hash as usize & team.busy.len().wrapping_sub(1));
                    // An option that another thread is inside waits for the second round.
                    if flag.is_some_and(|flag| flag.swap(hash, Relaxed) == hash) && next <= first_round {
                        frame.options.push((x, option));
                        continue;
                    }
                    let answer = self.enter(option, frobenius, frame, moved);
                    flag.inspect(|flag| flag.store(0, Relaxed));
                    let Some(answer) = answer? else { return Ok(Some((x, option))) };
                    answer
                }
            };
            frame.refute_by(x, &reached, self.split(reply).1);
            if reply > x {
                frame.refute_by(reply, &reached, moved.1);
            }
        }
    }
}
