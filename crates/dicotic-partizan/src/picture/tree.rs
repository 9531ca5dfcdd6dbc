//! Game trees as the books draw them: Left's moves go down to the left, and Right's down to the right.

use dicotic_base::{Budget, Error, Player, Relation, Result};
use dicotic_draw::{Diagram, Drawing, Label};
use rustc_hash::FxHashMap;

use super::sums::{self, board, in_a_row};
use crate::term::Addend;
use crate::{Form, Game, Part, Term};

const MOST_NODES: usize = 5_000;
/// The most lines, dots and labels in all the boards.
const MOST_SHAPES: usize = 200_000;
const BOARD_SCALE: f64 = 0.55;
/// A node whose options are drawn is a bare point if its value is wider than this.
const WIDEST_INNER: f64 = 130.0;

/// How to draw the tree of a game as it is written, or of a position.
///
/// By default it goes down to the numbers, labels each node with its value, and marks the moves that are dominated or
/// reversible. A position is drawn with small boards as its nodes.
///
/// ```
/// # use dicotic_partizan::{Budget, Tree};
/// let drawing = Tree::default().to_depth(2).draw(&"{0,*|0,*,^}".parse()?, &Budget::new())?;
/// assert!(drawing.to_svg().contains("dominated"));
/// # Ok::<(), dicotic_partizan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Tree {
    depth: Option<usize>,
    is_shared: bool,
    is_plain: bool,
    is_full: bool,
}

/// A follower, as the sum that it is played as.
struct Node {
    addends: Vec<Addend>,
    depth: usize,
    /// Its boards, if it has any.
    picture: Option<Drawing>,
    /// The node that each move leads to.
    moves: Vec<(Player, usize)>,
}

/// What makes two addends the same follower.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Form(Form),
    Played(Part),
    Shown(String),
}

/// The nodes in order of depth.
struct Followers<'a> {
    nodes: Vec<Node>,
    shapes: usize,
    identities: FxHashMap<(Player, Identity), usize>,
    numbers: FxHashMap<Vec<usize>, usize>,
    budget: &'a Budget,
}

impl Tree {
    /// With no more than so many moves from the top.
    pub fn to_depth(self, depth: usize) -> Tree {
        Tree { depth: Some(depth), ..self }
    }

    /// With each follower drawn once, however many moves lead to it. A loopy position must be drawn so, or to a depth.
    pub fn shared(self) -> Tree {
        Tree { is_shared: true, ..self }
    }

    /// With no marks, and no values but at the leaves of a form. Then no position is evaluated.
    pub fn plain(self) -> Tree {
        Tree { is_plain: true, ..self }
    }

    /// With the moves of numbers too, all the way down to 0.
    pub fn full(self) -> Tree {
        Tree { is_full: true, ..self }
    }

    /// The tree of `term`.
    ///
    /// # Errors
    /// A limit error past 5,000 nodes, which names the depth that would fit.
    pub fn draw(self, term: &Term, budget: &Budget) -> Result<Drawing> {
        let nodes = self.explore(term, budget)?;
        if self.is_shared && skeleton(&nodes, usize::MAX).admit_as_graph().is_err() {
            let depths: Vec<usize> = (0..nodes[nodes.len() - 1].depth + 1).collect();
            let fitting = depths.partition_point(|&depth| skeleton(&nodes, depth).admit_as_graph().is_ok());
            return Err(too_large("this graph has too many moves to lay out", fitting.saturating_sub(1)));
        }
        let count = nodes.len();
        let mut diagram =
            Diagram::new(format!("A game tree of {count} node{}", if count == 1 { "" } else { "s" }));
        let mut marks = Vec::new();
        for (number, node) in nodes.iter().enumerate() {
            diagram.node(self.picture(node, budget)?);
            for &(player, option) in &node.moves {
                let mark =
                    if self.is_plain { None } else { fault(&nodes, node, player, &nodes[option], budget)? };
                diagram.link(number, option, Some(player), mark);
                marks.extend(mark.filter(|mark| !marks.contains(mark)));
            }
        }
        let mut key = Diagram::key();
        for (letter, meaning) in [(DOMINATED, "dominated"), (REVERSIBLE, "reversible")] {
            key.extend(marks.contains(&letter).then(|| (Diagram::badge(letter), Label::text(meaning))));
        }
        let mut drawing = if self.is_shared { diagram.into_graph(budget)? } else { diagram.into_tree() };
        drawing.legend(key);
        Ok(drawing)
    }

    fn explore(self, term: &Term, budget: &Budget) -> Result<Vec<Node>> {
        let mut followers = Followers {
            nodes: Vec::new(),
            shapes: 0,
            identities: FxHashMap::default(),
            numbers: FxHashMap::default(),
            budget,
        };
        followers.add(term.addends(budget)?, 0, self.is_shared)?;
        let is_full = self.is_full || followers.nodes[0].is_number(budget)?;
        let mut next = 0;
        while let Some(node) = followers.nodes.get(next).filter(|node| Some(node.depth) != self.depth) {
            let (addends, depth) = (node.addends.clone(), node.depth);
            let refusal = || too_large("this tree is too large to draw", depth);
            let is_leaf = !is_full && node.is_number(budget)?;
            for player in Player::BOTH.into_iter().filter(|_| !is_leaf) {
                for (place, addend) in addends.iter().enumerate() {
                    for reached in addend.moves(player, MOST_NODES, budget)?.ok_or_else(refusal)? {
                        let mut after = addends.clone();
                        after.splice(place..=place, reached.addend.split(budget)?);
                        let option = (player, followers.add(after, depth + 1, self.is_shared)?);
                        if followers.nodes.len() > MOST_NODES || followers.shapes > MOST_SHAPES {
                            return Err(refusal());
                        } else if !followers.nodes[next].moves.contains(&option) {
                            followers.nodes[next].moves.push(option);
                        }
                    }
                }
            }
            next += 1;
        }
        Ok(followers.nodes)
    }

    fn picture(self, node: &Node, budget: &Budget) -> Result<Drawing> {
        let is_inner = !node.moves.is_empty();
        let is_valued = !self.is_plain || !is_inner && node.picture.is_none();
        let label = if is_valued { node.value(budget)?.to_label(budget)? } else { None };
        let label = label.filter(|label| !is_inner || label.width() <= WIDEST_INNER);
        let Some(mut picture) = node.picture.clone() else {
            return Ok(label.map_or_else(Diagram::point, Drawing::from));
        };
        if let Some(label) = label {
            picture.caption(label);
        }
        Ok(picture)
    }
}

fn too_large(message: &str, depth: usize) -> Error {
    Error::limit(format!("{message}; to depth {depth} it would fit"))
        .with_help(format!("write tree(G, {depth})"))
}

/// The nodes and moves down to a depth, with no pictures.
fn skeleton(nodes: &[Node], depth: usize) -> Diagram {
    let mut diagram = Diagram::new("");
    for node in nodes.iter().take_while(|node| node.depth <= depth) {
        let number = diagram.node(Drawing::new(""));
        for &(_, option) in node.moves.iter().filter(|_| node.depth < depth) {
            diagram.link(number, option, None, None);
        }
    }
    diagram
}

const DOMINATED: char = 'd';
const REVERSIBLE: char = 'r';

/// The mark of a move if the player has a better one, or if the opponent has a reply that leaves the player no better
/// off than at the start.
fn fault(
    nodes: &[Node],
    node: &Node,
    player: Player,
    option: &Node,
    budget: &Budget,
) -> Result<Option<char>> {
    let value = option.value(budget)?;
    for &(_, rival) in node.moves.iter().filter(|(mover, _)| *mover == player) {
        if value.try_compare(nodes[rival].value(budget)?, budget)?
            == player.pick(Relation::Less, Relation::Greater)
        {
            return Ok(Some(DOMINATED));
        }
    }
    let start = node.value(budget)?;
    for addend in &option.addends {
        let others = value.try_sub(addend.value(budget)?, budget)?;
        for reply in addend.moves(player.opponent(), MOST_NODES, budget)?.unwrap_or_default() {
            let (worse, better) = player.orient(others.try_add(reply.addend.value(budget)?, budget)?, start);
            if worse.try_leq(better, budget)? {
                return Ok(Some(REVERSIBLE));
            }
        }
    }
    Ok(None)
}

impl Node {
    fn value(&self, budget: &Budget) -> Result<Game> {
        self.addends
            .iter()
            .try_fold(Game::ZERO, |sum, addend| Ok(sum.try_add(addend.value(budget)?, budget)?))
    }

    /// Whether it is one number in canonical form, beside any number of games with no moves.
    fn is_number(&self, budget: &Budget) -> Result<bool> {
        let mut numbers = 0;
        for addend in &self.addends {
            match addend.term.is_value().then(|| addend.term.to_number(budget)).transpose()?.flatten() {
                Some(number) => numbers += usize::from(number.sign().is_ne()),
                None => return Ok(false),
            }
        }
        Ok(numbers <= 1)
    }
}

impl Followers<'_> {
    /// The number of the node for this sum, which is a new one unless it `is_shared` and has been met.
    fn add(&mut self, addends: Vec<Addend>, depth: usize, is_shared: bool) -> Result<usize> {
        let budget = self.budget;
        budget.poll()?;
        let number = self.nodes.len();
        if is_shared && let Some(key) = self.key(&addends)? {
            let known = *self.numbers.entry(key).or_insert(number);
            if known != number {
                return Ok(known);
            }
        }
        let has_board = std::cell::Cell::new(false);
        let draw = |_, term: &Term| {
            let board = board(term, budget)?.inspect(|_| has_board.set(true));
            Ok(board.map(|board| (board.miniature(BOARD_SCALE), None)))
        };
        let is_played = addends.iter().any(|addend| addend.term.as_position().is_some());
        let items = if is_played { in_a_row(&addends, &draw, budget)? } else { Vec::new() };
        let picture = has_board.get().then(|| Drawing::formula("", items, sums::GAP * BOARD_SCALE));
        self.shapes += picture.as_ref().map_or(0, Drawing::size);
        self.nodes.push(Node { addends, depth, picture, moves: Vec::new() });
        Ok(number)
    }

    /// The same for sums of the same games in any order, unless one of them cannot be told from others.
    fn key(&mut self, addends: &[Addend]) -> Result<Option<Vec<usize>>> {
        let mut key = Vec::new();
        for Addend { sign, term } in addends {
            let identity = match term.as_position() {
                Some(position) if let Ok(part) = position.as_played() => (*sign, Identity::Played(part)),
                Some(position) if let Some(diagram) = position.diagram() => (*sign, Identity::Shown(diagram)),
                Some(_) => return Ok(None),
                None => {
                    let form = sign.pick(term.clone(), -term.clone()).form(self.budget)?;
                    if form == Game::ZERO.into() {
                        continue;
                    }
                    (Player::Left, Identity::Form(form))
                }
            };
            let fresh = self.identities.len();
            key.push(*self.identities.entry(identity).or_insert(fresh));
        }
        key.sort_unstable();
        Ok(Some(key))
    }
}
