//! Game trees and their theory, straight from the definitions, with no shortcut but memoisation.

use std::collections::{BTreeSet, HashMap};

use dicotic_base::Player;
use dicotic_partizan::Game;

/// An index into `Plain::trees`. Equal trees have equal indices.
pub(crate) type Tree = usize;
type Sides = [BTreeSet<Tree>; 2];

#[derive(Default)]
pub(crate) struct Plain {
    trees: Vec<Sides>,
    indices: HashMap<Sides, Tree>,
    order: HashMap<(Tree, Tree), bool>,
    sums: HashMap<(Tree, Tree), Tree>,
    imported: HashMap<Game, Tree>,
}

impl Plain {
    pub(crate) fn tree(&mut self, sides: Sides) -> Tree {
        *self.indices.entry(sides.clone()).or_insert_with(|| {
            self.trees.push(sides);
            self.trees.len() - 1
        })
    }

    pub(crate) fn sides(&self, g: Tree) -> Sides {
        self.trees[g].clone()
    }

    /// The engine's canonical form, leaves and all, as a tree.
    pub(crate) fn import(&mut self, game: Game) -> Tree {
        if let Some(&known) = self.imported.get(&game) {
            return known;
        }
        let sides =
            Player::BOTH.map(|player| game.options(player).map(|option| self.import(option)).collect());
        let tree = self.tree(sides);
        *self.imported.entry(game).or_insert(tree)
    }

    pub(crate) fn leq(&mut self, g: Tree, h: Tree) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let ([g_left, _], [_, h_right]) = (self.sides(g), self.sides(h));
        let answer = !g_left.iter().any(|&x| self.leq(h, x)) && !h_right.iter().any(|&x| self.leq(x, g));
        *self.order.entry((g, h)).or_insert(answer)
    }

    fn leq_for(&mut self, side: usize, g: Tree, h: Tree) -> bool {
        if side == 0 { self.leq(g, h) } else { self.leq(h, g) }
    }

    /// The canonical form of a game whose options are canonical.
    pub(crate) fn canonical(&mut self, sides: Sides) -> Tree {
        let g = self.tree(sides.clone());
        let simpler = [0, 1].map(|side| {
            let mut simpler = BTreeSet::new();
            for &x in &sides[side] {
                if !sides[side].iter().any(|&y| x != y && self.leq_for(side, x, y)) {
                    match self.sides(x)[1 - side].iter().find(|&&reply| self.leq_for(side, reply, g)) {
                        Some(&reply) => simpler.extend(&self.trees[reply][side]),
                        None => simpler.extend([x]),
                    }
                }
            }
            simpler
        });
        if simpler == sides { g } else { self.canonical(simpler) }
    }

    pub(crate) fn sum(&mut self, g: Tree, h: Tree) -> Tree {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let sides = [0, 1].map(|side| {
            let (in_g, in_h) = (self.trees[g][side].clone(), self.trees[h][side].clone());
            let moves = in_g.into_iter().map(|x| (x, h)).chain(in_h.into_iter().map(|x| (g, x)));
            moves.map(|(g, h)| self.sum(g, h)).collect()
        });
        let sum = self.canonical(sides);
        *self.sums.entry((g, h)).or_insert(sum)
    }

    pub(crate) fn height(&self, g: Tree) -> u32 {
        // Options come before their parents.
        let mut heights = Vec::new();
        for sides in &self.trees[..=g] {
            heights.push(sides.iter().flatten().map(|&x| heights[x] + 1).max().unwrap_or(0));
        }
        heights[g]
    }
}
