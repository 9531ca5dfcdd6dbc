//! The static test of Domineering, after Nathan Bullock (*Domineering: solving large combinatorial search
//! spaces*, 2002).
//!
//! The player covers the board with disjoint areas, and answers each enemy move in an area of the same class.
//! That secures some moves, and keeps some squares from the opponent, who needs two open squares for each move.
//! All is counted in squares: a move is worth 2, and each open square that it takes from the opponent 1 more.

use super::view::{Set, View, count, inside, meeting, packing, under};

/// The areas of each class.
struct Cover {
    /// Dominoes on guarded squares.
    safe: i32,
    /// Blocks of 2 by 2 against a wall, in which one move makes another safe.
    protective: i32,
    /// Vulnerable dominoes that one enemy move may spoil two at a time, by their worth: 3 or 4.
    paired: [i32; 2],
    /// Prizes that one enemy move spoils only singly, by their worth from 1 to 4. They are the other vulnerable
    /// dominoes, and options: open squares at the end of a safe run, which cost no move to take.
    single: [i32; 4],
    /// How many of those are dominoes.
    single_dominoes: i32,
    /// The squares that the opponent could cover.
    open: i32,
}

impl View {
    /// How many spare moves the player could give the opponent, and still be sure to win.
    #[inline(always)]
    pub(super) fn lead(self, empty: Set, is_to_move: bool) -> i32 {
        let cover = self.cover(empty);
        let open = cover.open;
        (cover.secured(is_to_move) + 1 - open) >> 1
    }

    /// The squares of protective areas that no enemy domino can join to each other, and how many areas they are.
    #[inline(always)]
    fn protective_areas(self, empty: Set) -> (Set, i32) {
        let dominoes = inside(empty);
        let walled_above = inside(!self.below(empty));
        let walled_below = inside(!self.above(empty));
        // A block is named by its upper domino.
        let mut blocks = dominoes & self.above(dominoes) & (walled_above | self.above(walled_below));
        let (mut squares, mut areas) = (0, 0);
        while blocks != 0 {
            let upper = under(blocks & blocks.wrapping_neg());
            let block = upper | self.below(upper);
            let reach = self.touching(block);
            blocks &= !meeting(reach | self.above(reach));
            squares |= block;
            areas += 1;
        }
        (squares, areas)
    }

    #[inline(always)]
    fn cover(self, empty: Set) -> Cover {
        let guarded = self.guarded(empty);
        let open = empty ^ guarded;
        let (protected, protective) = self.protective_areas(empty);

        // A guarded run of even length is all safe dominoes. One of odd length may lend a square to a neighbour.
        let safe = packing(guarded);
        let mut even_runs = 0;
        let mut front = safe & !(guarded >> 1);
        while front != 0 {
            even_runs |= front;
            front = front >> 1 & guarded;
        }
        let laid = packing(empty & !protected & !even_runs);
        let vulnerable = laid & !inside(guarded);
        let at_risk = protected | under(vulnerable);
        let beside_risk = self.touching(at_risk);
        let paired = vulnerable & meeting(beside_risk);
        let lone = vulnerable ^ paired;

        // A safe run has at most one option, on its left if it can. The carry finds the right ends that are barred.
        let safe_runs = even_runs | under(laid ^ vulnerable);
        let unclaimed = open & !at_risk & !beside_risk;
        let on_the_left = unclaimed & safe_runs >> 1;
        let options = on_the_left | unclaimed & safe_runs << 1 & !safe_runs.wrapping_add(on_the_left << 1);
        let options = options & !self.below(options);
        // Taking an option also strands a neighbour that has no other open square in its column.
        let strands_above = options & self.below(empty & !self.below(empty));
        let strands_below = options & self.above(empty & !self.above(empty));

        let half_guarded_pairs = count(paired & meeting(guarded));
        let (single_dominoes, wholly_open) = (count(lone), count(lone & inside(open)));
        Cover {
            safe: count(safe),
            protective,
            paired: [half_guarded_pairs, count(paired) - half_guarded_pairs],
            single: [
                count(options & !(strands_above | strands_below)),
                count(strands_above ^ strands_below),
                count(strands_above & strands_below) + single_dominoes - wholly_open,
                wholly_open,
            ],
            single_dominoes,
            open: count(open),
        }
    }
}

impl Cover {
    /// The worth of what the player is sure to get, less a move if it must be made first.
    #[inline(always)]
    fn secured(self, is_to_move: bool) -> i32 {
        const PROTECTIVE: u32 = 8;
        // These are counts, and division is quicker with no sign.
        let mut protective = self.protective as u32;
        let [mut threes, mut fours] = self.paired.map(|areas| areas as u32);
        let mut single = self.single.map(|prizes| prizes as u32);
        let mut worth = 2 * self.safe as u32;
        let mut has_next_single = 0;

        // The first move goes where a class does not divide evenly.
        if is_to_move {
            let paired = threes + fours;
            if protective % 2 == 1 {
                protective -= 1;
                worth += PROTECTIVE;
            } else if paired % 3 != 0 || paired > 0 && self.single_dominoes & 1 == 0 {
                let takes_four = u32::from(fours > 0);
                fours -= takes_four;
                threes -= 1 - takes_four;
                worth += 3 + takes_four;
            } else {
                has_next_single = 1;
            }
        }
        // The player gets every other protective area; an odd one is two vulnerable dominoes.
        worth += protective / 2 * PROTECTIVE;
        fours += protective % 2 * 2;
        // Of the paired ones the player gets every third, and those left over count as one single prize.
        worth += (threes + fours) / 3 * 3 + fours / 3;
        single[2] += u32::from((threes + fours) % 3 != 0);
        // The single prizes go by turns, from the best down.
        for (less_one, prizes) in single.into_iter().enumerate().rev() {
            worth += (prizes + has_next_single) / 2 * (less_one as u32 + 1);
            has_next_single = (prizes + has_next_single) % 2;
        }
        worth as i32 - 2 * i32::from(is_to_move)
    }
}
