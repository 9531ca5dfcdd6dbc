//! P-positions that others have published, and that take long to prove here. They are only ever cited, and no search
//! relies on them.

use num_bigint::BigUint;

use crate::Position;

const TABLES: &str =
    "the tables of Sicherman (2002 and later), and the solvers of Cilibrasi and HooveSec (2026)";
const UNCERTIFIED: &str = "a published search that has no certificate";
const CILIBRASI: &str = "Cilibrasi (2026)";
const SICHERMAN: &str = "Sicherman's list of P-positions";

/// The answers to the opening 16 from 20 on, and then those to moves in {16,40}.
const P_POSITIONS: [(&[u64], &str); 15] = [
    (&[16, 20, 34], TABLES),
    (&[12, 16, 22], TABLES),
    (&[10, 16, 24], TABLES),
    (&[16, 26, 88], TABLES),
    (&[16, 28, 58], TABLES),
    (&[16, 30, 56], TABLES),
    (&[16, 23, 36], TABLES),
    (&[16, 38, 72], UNCERTIFIED),
    (&[16, 28, 34, 40], SICHERMAN),
    (&[16, 30, 40, 44], SICHERMAN),
    (&[16, 28, 38, 40], CILIBRASI),
    (&[16, 36, 40, 58], CILIBRASI),
    (&[16, 36, 40, 78], CILIBRASI),
    (&[16, 37, 40, 70], CILIBRASI),
    (&[16, 33, 40, 102], CILIBRASI),
];

/// A published P-position that lies at most two moves from another position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Citation {
    /// The way to it: no move if the position itself is P, a winning move, or a losing move and its answer.
    pub moves: Vec<u64>,
    /// Who has published it.
    pub source: &'static str,
}

impl Position {
    /// The least move that no published search has decided, if one has refuted all those before; and the source.
    pub fn cited_frontier(&self) -> Option<(u64, &'static str)> {
        (self.generators() == [16u8, 40].map(BigUint::from)).then_some((86, TABLES))
    }

    /// What is published about this position and its moves, nearest first. None of it is computed here.
    ///
    /// ```
    /// let opening: dicotic_sylver::Position = "16".parse()?;
    /// assert!(opening.citations().iter().any(|cited| cited.moves == [26, 88]));
    /// # Ok::<(), dicotic_sylver::Error>(())
    /// ```
    pub fn citations(&self) -> Vec<Citation> {
        let own = self.generators();
        let mut citations = Vec::new();
        for (generators, source) in P_POSITIONS {
            let published = Position::new(generators.iter().copied(), &dicotic_base::Budget::new());
            if !published.is_ok_and(|published| own.iter().all(|n| published.contains(n))) {
                continue;
            }
            // They are minimal generators, so each must be named, and neither rules out the other.
            let moves =
                Vec::from_iter(generators.iter().copied().filter(|&n| !own.contains(&BigUint::from(n))));
            if let [first, second] = moves[..] {
                citations.push(Citation { moves: vec![second, first], source });
            }
            citations.extend((moves.len() <= 2).then_some(Citation { moves, source }));
        }
        citations.sort_by_key(|cited| (cited.moves.len(), cited.moves.clone()));
        citations
    }
}
