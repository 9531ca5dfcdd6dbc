//! The rules on a whole board of letters, with no regions, no symmetry and no shortcut.

use std::collections::HashMap;

use dicotic_go::{Game, Player};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub points: Vec<u8>,
    pub width: usize,
}

pub(crate) struct Move {
    pub name: String,
    pub to: usize,
    /// For Black.
    pub gain: i64,
}

/// Every position that can be reached, with the start first; and for each, the moves of Black and of White.
pub(crate) struct Graph {
    pub boards: Vec<Board>,
    pub moves: Vec<[Vec<Move>; 2]>,
}

impl Board {
    /// A legal board of these letters, with at most so many points in play.
    pub(crate) fn random(
        rng: &mut fastrand::Rng,
        rows: usize,
        width: usize,
        letters: &[u8],
        most: usize,
    ) -> Board {
        loop {
            let points = (0..rows * width).map(|_| letters[rng.usize(..letters.len())]).collect();
            let mut board = Board { points, width };
            board.promote();
            let in_play = board.points.iter().filter(|letter| b".xo".contains(letter)).count();
            if (most - 2..=most).contains(&in_play) && !(0..rows * width).any(|at| board.is_dead(at)) {
                return board;
            }
        }
    }

    pub(crate) fn text(&self) -> String {
        Vec::from_iter(self.points.chunks(self.width).map(String::from_utf8_lossy)).join("|")
    }

    fn neighbours(&self, at: usize) -> Vec<usize> {
        let distance = |to: usize| {
            (to / self.width).abs_diff(at / self.width) + (to % self.width).abs_diff(at % self.width)
        };
        (0..self.points.len()).filter(|&to| distance(to) == 1).collect()
    }

    fn chain(&self, at: usize) -> Vec<usize> {
        let mut chain = vec![at];
        let mut done = 0;
        while done < chain.len() {
            for next in self.neighbours(chain[done]) {
                if self.points[next].eq_ignore_ascii_case(&self.points[at]) && !chain.contains(&next) {
                    chain.push(next);
                }
            }
            done += 1;
        }
        chain
    }

    fn promote(&mut self) {
        for at in 0..self.points.len() {
            if self.points[at].is_ascii_uppercase() {
                self.chain(at).into_iter().for_each(|stone| self.points[stone] = self.points[at]);
            }
        }
    }

    fn is_dead(&self, at: usize) -> bool {
        let breathes = |stone: usize| self.neighbours(stone).iter().any(|&next| self.points[next] == b'.');
        self.points[at].is_ascii_lowercase() && !self.chain(at).into_iter().any(breathes)
    }

    pub(crate) fn options(&self, player: Player) -> Vec<(usize, Board, i64)> {
        let (own, enemy) = player.orient(b'x', b'o');
        let mut options = Vec::new();
        for at in (0..self.points.len()).filter(|&at| self.points[at] == b'.') {
            let mut next = self.clone();
            next.points[at] = own;
            next.promote();
            let dead = Vec::from_iter(
                (0..next.points.len()).filter(|&it| next.points[it] == enemy && next.is_dead(it)),
            );
            dead.iter().for_each(|&stone| next.points[stone] = b'.');
            if !next.is_dead(at) {
                options.push((at, next, player.signed(dead.len() as i64)));
            }
        }
        options
    }

    pub(crate) fn graph(&self) -> Graph {
        let mut graph = Graph { boards: vec![self.clone()], moves: Vec::new() };
        let mut numbers = HashMap::from([(self.clone(), 0)]);
        while let Some(board) = graph.boards.get(graph.moves.len()).cloned() {
            let mut number = |(at, next, gain): (usize, Board, i64)| {
                let to = *numbers.entry(next.clone()).or_insert(graph.boards.len());
                graph.boards.extend((to == graph.boards.len()).then_some(next));
                let row = (self.points.len() - 1 - at) / self.width + 1;
                Move { name: format!("{}{row}", char::from(b"ABCDEFGH"[at % self.width])), to, gain }
            };
            let moves =
                Player::BOTH.map(|player| board.options(player).into_iter().map(&mut number).collect());
            graph.moves.push(moves);
        }
        graph
    }
}

impl Graph {
    /// The bound in a player's favour, by sidling from a score that no move can improve on.
    pub(crate) fn sidle(&self, favoured: Player) -> Game {
        let count = |board: &Board, letter: u8| {
            board.points.iter().filter(|it| it.eq_ignore_ascii_case(&letter)).count() as i64
        };
        let start = |board| Game::from(favoured.signed(50) - count(board, b'x') + count(board, b'o'));
        let mut values = Vec::from_iter(self.boards.iter().map(start));
        loop {
            let before = values.clone();
            for (at, moves) in self.moves.iter().enumerate().rev() {
                let [left, right] = moves
                    .each_ref()
                    .map(|moves| Vec::from_iter(moves.iter().map(|it| values[it.to] + it.gain.into())));
                values[at] = Game::from_options(left, right);
            }
            if values == before {
                return values[0];
            }
        }
    }

    /// Black's best score moving first, and the moves that get it.
    ///
    /// Black scores n or more just if she wins the board, less n spare moves, plus the game 1/2. An endless play is no win.
    pub(crate) fn minimax(&self) -> (i64, Vec<String>) {
        const MOST: i64 = 16;
        // By board, spare moves, whether the 1/2 is unplayed, and turn.
        let place = |at: usize, spare: i64, has_half: bool, turn: Player| {
            ((at * (2 * MOST as usize + 1) + (spare + MOST) as usize) * 2 + usize::from(has_half)) * 2
                + turn as usize
        };
        let mut won = vec![false; place(self.boards.len(), -MOST, false, Player::Left)];
        let wins = |won: &[bool], at, spare: i64, half, turn| {
            if spare.abs() > MOST { spare > 0 } else { won[place(at, spare, half, turn)] }
        };
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for (at, spare) in
                (0..self.boards.len()).rev().flat_map(|at| (-MOST..=MOST).map(move |spare| (at, spare)))
            {
                for (half, turn) in
                    [false, true].into_iter().flat_map(|half| Player::BOTH.map(|turn| (half, turn)))
                {
                    let on_board =
                        self.moves[at][turn as usize].iter().map(|it| (it.to, spare + it.gain, half));
                    let passing = (turn.signed(spare) > 0).then_some((at, spare - turn.signed(1), half));
                    let in_half = half.then_some((at, spare + turn.pick(0, 1), false));
                    let mut options = on_board.chain(passing).chain(in_half);
                    let is_won = |(to, spare, half)| wins(&won, to, spare, half, turn.opponent());
                    let result = if turn == Player::Left { options.any(is_won) } else { options.all(is_won) };
                    is_growing |= std::mem::replace(&mut won[place(at, spare, half, turn)], result) != result;
                }
            }
        }
        let secured =
            |it: &Move| (-MOST..=MOST).rev().find(|n| wins(&won, it.to, it.gain - n, true, Player::Right));
        let best = self.moves[0][0].iter().filter_map(secured).max().unwrap_or(-MOST);
        (
            best,
            self.moves[0][0]
                .iter()
                .filter(|it| secured(it) == Some(best))
                .map(|it| it.name.clone())
                .collect(),
        )
    }

    /// The two walls at temperatures -1, -1 + `step` and so on, starting from infinity in a player's favour.
    pub(crate) fn walls(&self, favoured: Player, step: f64, count: usize) -> [Vec<f64>; 2] {
        let infinite = vec![favoured.signed(f64::INFINITY); count];
        let mut walls = vec![[infinite.clone(), infinite.clone()]; self.boards.len()];
        let mut scores = Vec::from_iter(
            self.moves.iter().map(|moves| moves.each_ref().map(|it| vec![infinite.clone(); it.len()])),
        );
        let best = |player: Player, a: f64, b: f64| player.pick(a.max(b), a.min(b));
        for _ in 0..30 {
            let before = scores.clone();
            for at in (0..self.boards.len()).rev() {
                let mut mast = 0f64;
                for i in 0..count {
                    let scaffold =
                        |scores: &[[Vec<Vec<f64>>; 2]], at: usize, player: Player, banned: Option<usize>| {
                            let moves =
                                self.moves[at][player as usize].iter().zip(&scores[at][player as usize]);
                            let allowed =
                                moves.filter(|(it, _)| Some(it.to) != banned).map(|(_, score)| score[i]);
                            allowed.fold(-player.signed(f64::INFINITY), |a, b| best(player, a, b))
                        };
                    for (player, other) in [(Player::Left, Player::Right), (Player::Right, Player::Left)] {
                        for (number, it) in self.moves[at][player as usize].iter().enumerate() {
                            let wall =
                                match self.moves[it.to][other as usize].iter().any(|reply| reply.to == at) {
                                    true => best(
                                        other,
                                        scaffold(&scores, it.to, other, Some(at)),
                                        walls[it.to][player as usize][i],
                                    ),
                                    false => walls[it.to][other as usize][i],
                                };
                            scores[at][player as usize][number][i] =
                                wall + it.gain as f64 - player.signed(i as f64 * step - 1.0);
                        }
                    }
                    let [left, right] = Player::BOTH.map(|player| scaffold(&scores, at, player, None));
                    mast = mast.clamp(left.min(right), left.max(right));
                    (walls[at][0][i], walls[at][1][i]) =
                        if left > right { (left, right) } else { (mast, mast) };
                }
            }
            if scores == before {
                break;
            }
        }
        walls.swap_remove(0)
    }
}
