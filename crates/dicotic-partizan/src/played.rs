//! A term as it is played: each position by its own rules, and each multiple as so many copies.
//!
//! Neither values nor the splitting and symmetry of a ruleset are used, since they hold only in normal play.

use std::rc::Rc;

use dicotic_base::{Budget, Error, Player, Result, deep};
use num_traits::Signed;
use rustc_hash::FxHashMap;

use crate::ruleset::Trail;
use crate::term::Shape;
use crate::{Form, Game, Part, Term};

pub(crate) type Id = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Form(Form),
    Part(Part),
    Braces([Rc<[Id]>; 2]),
    Negative(Id),
    /// Of other nodes than sums, in order.
    Sum(Rc<[Id]>),
    OrdinalSum(Id, Id),
}

/// The positions that have been met, each with a number. Only a game with no move at all is dropped from a sum.
pub(crate) struct Played<'a> {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, Id>,
    budget: &'a Budget,
}

const ZERO: Id = 0;

impl<'a> Played<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Played<'a> {
        let mut played = Played { nodes: Vec::new(), ids: FxHashMap::default(), budget };
        played.id(Node::Form(Game::ZERO.into()));
        budget.begin("positions", None);
        played
    }

    pub(crate) fn id(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    fn ids(&mut self, nodes: impl Iterator<Item = Node>) -> Result<Vec<Id>> {
        let mut ids = Vec::new();
        for node in nodes {
            self.budget.check()?;
            self.budget.reserve_growth(&self.ids)?;
            ids.push(self.id(node));
        }
        Ok(ids)
    }

    fn sum(&mut self, terms: impl IntoIterator<Item = Id>) -> Result<Id> {
        let mut parts = Vec::new();
        for term in terms.into_iter().filter(|&term| term != ZERO) {
            self.budget.check()?;
            parts.extend_from_slice(if let Node::Sum(inner) = &self.nodes[term] {
                inner
            } else {
                std::slice::from_ref(&term)
            });
        }
        self.budget.reserve(32 * parts.len() as u64)?;
        self.budget.reserve_growth(&self.ids)?;
        parts.sort_unstable();
        Ok(if parts.len() > 1 { self.id(Node::Sum(parts.into())) } else { parts.pop().unwrap_or(ZERO) })
    }

    pub(crate) fn read(&mut self, whole: &Term) -> Result<Id> {
        let mut known = FxHashMap::default();
        for term in whole.subterms(self.budget)? {
            let id = |part: &Term| known[&std::ptr::from_ref(part.shape())];
            let read = match term.shape() {
                Shape::Braces(options) => {
                    self.id(Node::Braces(options.each_ref().map(|side| side.iter().map(id).collect())))
                }
                Shape::Negative(game) => self.id(Node::Negative(id(game))),
                Shape::Sum(g, h) => self.sum([id(g), id(h)])?,
                Shape::OrdinalSum(base, top) => self.id(Node::OrdinalSum(id(base), id(top))),
                Shape::Multiple { copies, unit, .. } => {
                    let count = u16::try_from(copies.magnitude())
                        .map_err(|_| Error::limit("a game is played out in up to 65,535 copies"))?;
                    let unit = deep(|| self.read(unit))?;
                    let unit = if copies.is_negative() { self.id(Node::Negative(unit)) } else { unit };
                    self.sum(std::iter::repeat_n(unit, count.into()))?
                }
                Shape::Position(position) => self.id(Node::Part(position.as_played()?)),
                Shape::Compound(form) => self.id(Node::Form(*form)),
                Shape::Game(_) | Shape::Uptimal(_) | Shape::Canonical(_) | Shape::Cut(_) => {
                    self.id(Node::Form(term.form(self.budget)?))
                }
            };
            known.insert(std::ptr::from_ref(term.shape()), read);
        }
        Ok(known[&std::ptr::from_ref(whole.shape())])
    }

    /// Games of which this one is the sum, up to their signs. Those with no move may be left out.
    pub(crate) fn summands(&mut self, game: Id) -> Result<Vec<Id>> {
        let mut summands = Vec::new();
        let mut pending = vec![game];
        while let Some(game) = pending.pop() {
            match &self.nodes[game] {
                Node::Sum(terms) => pending.extend_from_slice(terms),
                Node::Negative(game) => pending.push(*game),
                Node::Part(part) => {
                    let mut parts = Vec::new();
                    part.summands(|summand| parts.push(Node::Part(summand)));
                    summands.extend(self.ids(parts.into_iter())?);
                }
                _ => summands.push(game),
            }
        }
        Ok(summands)
    }

    pub(crate) fn options(&mut self, game: Id, player: Player) -> Result<Vec<Id>> {
        self.budget.check()?;
        let mut options = Vec::new();
        let of = |played: &mut Self, game, player| deep(|| played.options(game, player));
        match self.nodes[game].clone() {
            Node::Form(form) => {
                options = self.ids(form.options(player, self.budget)?.into_iter().map(Node::Form))?;
            }
            Node::Part(part) => {
                options = self.ids(part.options(player, self.budget)?.into_iter().map(Node::Part))?;
            }
            Node::Braces(sides) => options.extend_from_slice(&sides[player as usize]),
            Node::Negative(game) => {
                let theirs = of(self, game, player.opponent())?;
                options = self.ids(theirs.into_iter().map(Node::Negative))?;
            }
            Node::OrdinalSum(base, top) => {
                options = of(self, base, player)?;
                let in_top = of(self, top, player)?;
                options.extend(self.ids(in_top.into_iter().map(|option| Node::OrdinalSum(base, option)))?);
            }
            Node::Sum(parts) => {
                for i in (0..parts.len()).filter(|&i| parts.get(i + 1) != Some(&parts[i])) {
                    for option in of(self, parts[i], player)? {
                        options.push(
                            self.sum(parts[..i].iter().chain(&parts[i + 1..]).copied().chain([option]))?,
                        );
                    }
                }
            }
        }
        Ok(options)
    }
}

impl Term {
    /// The whole tree of the game as it is played, with every legal move of each position. As the base of
    /// an ordinal sum, a position is otherwise taken in canonical form.
    ///
    /// # Errors
    /// A domain error if only the value of some part is known.
    pub fn game_tree(&self, budget: &Budget) -> Result<Form> {
        fn of(
            game: Id,
            trail: Trail<Id>,
            played: &mut Played,
            memo: &mut FxHashMap<Id, Form>,
        ) -> Result<Form> {
            if let Node::Form(form) = played.nodes[game] {
                return Ok(form);
            } else if let Some(&known) = memo.get(&game) {
                return Ok(known);
            }
            let trail = trail.through(&game)?;
            let form = Form::build(played.budget, |player| {
                played
                    .options(game, player)?
                    .into_iter()
                    .map(|option| of(option, trail, played, memo))
                    .collect()
            })?;
            played.budget.advance(1);
            Ok(*memo.entry(game).or_insert(form))
        }
        let mut played = Played::new(budget);
        of(played.read(self)?, Trail::START, &mut played, &mut FxHashMap::default())
    }
}
