//! Misère play, in which a player with no move wins.
//!
//! Neither values nor the splitting and symmetry of a ruleset hold here, so this searches the moves
//! as they are. Only a game with no move at all is dropped from a sum.

use std::rc::Rc;

use dicotic_base::{Budget, Error, Outcome, Player, Result, deep};
use dicotic_impartial::misere;
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ruleset::Mixed;
use crate::term::Shape;
use crate::{Form, Game, Part, Ruleset, Term};

type Id = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Form(Form),
    Part(Part),
    Braces([Rc<[Id]>; 2]),
    Negative(Id),
    /// Of other nodes than sums, in order.
    Sum(Rc<[Id]>),
    OrdinalSum(Id, Id),
}

struct Search<'a> {
    nodes: Vec<Node>,
    ids: FxHashMap<Node, Id>,
    wins: Vec<[Option<bool>; 2]>,
    budget: &'a Budget,
}

const ZERO: Id = 0;

impl<'a> Search<'a> {
    fn new(budget: &'a Budget) -> Search<'a> {
        let mut search = Search { nodes: Vec::new(), ids: FxHashMap::default(), wins: Vec::new(), budget };
        search.id(Node::Form(Game::ZERO.into()));
        budget.begin("positions", None);
        search
    }

    fn id(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.wins.push([None; 2]);
            self.nodes.len() - 1
        })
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
        parts.sort_unstable();
        Ok(if parts.len() > 1 { self.id(Node::Sum(parts.into())) } else { parts.pop().unwrap_or(ZERO) })
    }

    fn read(&mut self, whole: &Term) -> Result<Id> {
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
                    let count = u16::try_from(copies.magnitude()).map_err(|_| {
                        Error::limit("misère play is searched for up to 65,535 copies of a game")
                    })?;
                    let unit = deep(|| self.read(unit))?;
                    let unit = if copies.is_negative() { self.id(Node::Negative(unit)) } else { unit };
                    self.sum(std::iter::repeat_n(unit, count.into()))?
                }
                Shape::Position(position) => self.id(Node::Part(position.as_played()?)),
                Shape::Game(_) | Shape::Uptimal(_) | Shape::Canonical(_) => {
                    self.id(Node::Form(term.form(self.budget)?))
                }
            };
            known.insert(std::ptr::from_ref(term.shape()), read);
        }
        Ok(known[&std::ptr::from_ref(whole.shape())])
    }

    fn options(&mut self, game: Id, player: Player) -> Result<Vec<Id>> {
        self.budget.check()?;
        let mut options = Vec::new();
        let of = |search: &mut Self, game, player| deep(|| search.options(game, player));
        match self.nodes[game].clone() {
            Node::Form(form) => options.extend(
                form.options(player, self.budget)?.into_iter().map(|option| self.id(Node::Form(option))),
            ),
            Node::Part(part) => {
                Mixed.options(&part, player, |option| options.push(self.id(Node::Part(option))));
            }
            Node::Braces(sides) => options.extend_from_slice(&sides[player as usize]),
            Node::Negative(game) => options.extend(
                of(self, game, player.opponent())?.into_iter().map(|option| self.id(Node::Negative(option))),
            ),
            Node::OrdinalSum(base, top) => {
                options = of(self, base, player)?;
                options.extend(
                    of(self, top, player)?.into_iter().map(|option| self.id(Node::OrdinalSum(base, option))),
                );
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

    fn wins_first(&mut self, game: Id, player: Player) -> Result<bool> {
        if let Some(known) = self.wins[game][player as usize] {
            return Ok(known);
        }
        let options = self.options(game, player)?;
        let mut wins = options.is_empty()
            || options.iter().any(|&option| self.wins[option][player.opponent() as usize] == Some(false));
        for option in options {
            wins = wins || !deep(|| self.wins_first(option, player.opponent()))?;
        }
        self.wins[game][player as usize] = Some(wins);
        self.budget.advance(1);
        Ok(wins)
    }

    fn outcome(mut self, game: impl FnOnce(&mut Self) -> Result<Id>) -> Result<Outcome> {
        let game = game(&mut self)?;
        Ok(Outcome::from_first_moves(
            self.wins_first(game, Player::Left)?,
            self.wins_first(game, Player::Right)?,
        ))
    }
}

impl Form {
    /// Who wins if the last player to move loses.
    ///
    /// ```
    /// # use dicotic_base::{Budget, Outcome};
    /// # use dicotic_partizan::Form;
    /// let [zero, also_zero] = ["0", "*2+*2"].map(|text| text.parse::<Form>().unwrap());
    /// assert_eq!(zero.misere_outcome(&Budget::new())?, Outcome::Next);
    /// assert_eq!(also_zero.misere_outcome(&Budget::new())?, Outcome::Previous);
    /// # Ok::<(), dicotic_base::Error>(())
    /// ```
    pub fn misere_outcome(self, budget: &Budget) -> Result<Outcome> {
        Search::new(budget).outcome(|search| Ok(search.id(Node::Form(self))))
    }
}

impl Part {
    /// Who wins if the last player to move loses. Only the ruleset's [`options`](Ruleset::options) are
    /// used, so they must leave out no move.
    pub fn misere_outcome(&self, budget: &Budget) -> Result<Outcome> {
        Search::new(budget).outcome(|search| Ok(search.id(Node::Part(self.clone()))))
    }
}

impl Term {
    /// Who wins the game as it is written, if the last player to move loses. A position is played by
    /// its own rules, not as its canonical form.
    pub fn misere_outcome(&self, budget: &Budget) -> Result<Outcome> {
        Search::new(budget).outcome(|search| search.read(self))
    }

    /// The misère canonical form of the game as it is written.
    ///
    /// # Errors
    /// A domain error unless both players have the same options throughout.
    pub fn misere_form(&self, budget: &Budget) -> Result<misere::Form> {
        fn of(game: Id, search: &mut Search, memo: &mut FxHashMap<Id, misere::Form>) -> Result<misere::Form> {
            if let Some(&known) = memo.get(&game) {
                return Ok(known);
            }
            let mut side = |player| -> Result<FxHashSet<_>> {
                search
                    .options(game, player)?
                    .into_iter()
                    .map(|option| deep(|| of(option, search, memo)))
                    .collect()
            };
            let (left, right) = (side(Player::Left)?, side(Player::Right)?);
            if left != right {
                return Err(Error::domain(
                    "this game is not impartial: somewhere the players have different options",
                ));
            }
            Ok(*memo.entry(game).or_insert(misere::Form::new(left)))
        }
        let mut search = Search::new(budget);
        of(search.read(self)?, &mut search, &mut FxHashMap::default())
    }
}
