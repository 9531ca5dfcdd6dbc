//! `Form`: a literal game tree, with no simplification.

use std::cmp::Ordering;
use std::sync::LazyLock;

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, Player, deep};
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::Game;

/// A game as a tree of options, shared as a DAG.
///
/// Two forms are `==` when they have the same sets of options, so `{-1|1}` and `0` differ. Forms
/// have no order: compare their [`value`](Form::value)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Form(Handle);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Handle {
    Canonical(Game),
    /// An index of `LITERALS`. That form is never a canonical one.
    Literal(usize),
}

struct Literal {
    options: &'static [Vec<Form>; 2],
    value: Game,
}

static LITERALS: boxcar::Vec<Literal> = boxcar::Vec::new();
static INDEX: LazyLock<DashMap<&'static [Vec<Form>; 2], Form, FxBuildHasher>> =
    LazyLock::new(DashMap::default);

/// The results so far of a recursion over pairs of forms.
pub(crate) type PairMemo<T> = FxHashMap<(Form, Form), T>;

impl Form {
    /// The form {left | right}.
    pub fn new(
        left: impl IntoIterator<Item = Form>,
        right: impl IntoIterator<Item = Form>,
        budget: &Budget,
    ) -> Result<Form, Interrupted> {
        let mut options: [Vec<Form>; 2] = [left.into_iter().collect(), right.into_iter().collect()];
        for side in &mut options {
            side.sort_by(|&a, &b| a.structural_cmp(b));
            side.dedup();
        }
        if let Some(known) = INDEX.get(&options) {
            return Ok(*known);
        }
        let [left, right] = options.each_ref().map(|side| side.iter().map(|option| option.value()));
        let value = Game::try_from_options(left, right, budget)?;
        if Player::BOTH
            .into_iter()
            .all(|p| value.options(p).map(Form::from).eq(options[p as usize].iter().copied()))
        {
            return Ok(value.into());
        }
        let options = &*Box::leak(Box::new(options));
        Ok(*INDEX
            .entry(options)
            .or_insert_with(|| Form(Handle::Literal(LITERALS.push(Literal { options, value })))))
    }

    /// The form whose options for each player `options` gives.
    pub(crate) fn build<E: From<Interrupted>>(
        budget: &Budget,
        mut options: impl FnMut(Player) -> Result<Vec<Form>, E>,
    ) -> Result<Form, E> {
        budget.check()?;
        deep(|| Ok(Form::new(options(Player::Left)?, options(Player::Right)?, budget)?))
    }

    /// The form's value.
    pub fn value(self) -> Game {
        match self.0 {
            Handle::Canonical(game) => game,
            Handle::Literal(index) => LITERALS[index].value,
        }
    }

    /// Whether the form is the canonical form of its value.
    pub fn is_canonical(self) -> bool {
        matches!(self.0, Handle::Canonical(_))
    }

    /// `player`'s options, in the order in which they print.
    pub fn options(self, player: Player, budget: &Budget) -> Result<Vec<Form>, Interrupted> {
        Ok(match self.0 {
            Handle::Canonical(game) => {
                // Each option of a vast number is as vast.
                if let Some(leaf) = game.leaf() {
                    dicotic_base::integer::charge(leaf.number.numerator().bits() + leaf.ups.bits(), budget)?;
                }
                game.try_options(player, budget)?.into_iter().map(Form::from).collect()
            }
            Handle::Literal(index) => LITERALS[index].options[player as usize].clone(),
        })
    }

    /// A total order that is the same in every run, and that puts canonical forms first.
    fn structural_cmp(self, other: Form) -> Ordering {
        let by_value = other.is_canonical().cmp(&self.is_canonical());
        by_value.then_with(|| self.value().structural_cmp(other.value())).then_with(|| {
            match (self.0, other.0) {
                (Handle::Literal(a), Handle::Literal(b)) if a != b => {
                    let [a, b] = [a, b].map(|index| LITERALS[index].options);
                    let difference = a.iter().flatten().zip(b.iter().flatten()).find(|(a, b)| a != b);
                    let by_size = a.each_ref().map(Vec::len).cmp(&b.each_ref().map(Vec::len));
                    by_size.then_with(|| {
                        difference.map_or(Ordering::Equal, |(&a, &b)| deep(|| a.structural_cmp(b)))
                    })
                }
                _ => Ordering::Equal,
            }
        })
    }

    /// The formal birthday: the length of the longest run of moves, by either player in any order.
    pub fn birthday(self) -> BigUint {
        fn of(form: Form, memo: &mut FxHashMap<Form, BigUint>) -> BigUint {
            if let Some(day) = memo.get(&form) {
                return day.clone();
            }
            let day = match form.0 {
                Handle::Canonical(game) => game.birthday(),
                Handle::Literal(index) => {
                    let options = LITERALS[index].options.iter().flatten();
                    options.map(|&option| deep(|| of(option, memo))).max().unwrap_or_default() + 1u8
                }
            };
            memo.insert(form, day.clone());
            day
        }
        of(self, &mut FxHashMap::default())
    }

    /// The literal negative, in which the players swap roles.
    pub fn negative(self, budget: &Budget) -> Result<Form, Interrupted> {
        fn of(form: Form, memo: &mut FxHashMap<Form, Form>, budget: &Budget) -> Result<Form, Interrupted> {
            if form.is_canonical() {
                return Ok(form.value().try_neg(budget)?.into());
            }
            if let Some(&known) = memo.get(&form) {
                return Ok(known);
            }
            let negative = Form::build(budget, |player| {
                form.options(player.opponent(), budget)?
                    .into_iter()
                    .map(|option| of(option, memo, budget))
                    .collect()
            })?;
            memo.insert(form, negative);
            Ok(negative)
        }
        of(self, &mut FxHashMap::default(), budget)
    }

    /// The literal disjunctive sum, in which a player moves in exactly one part.
    pub fn sum(self, other: Form, budget: &Budget) -> Result<Form, Interrupted> {
        Compound::Disjunctive.play(self, other, &mut PairMemo::default(), budget)
    }

    /// The conjunctive sum, in which a player moves in both parts. It does not respect equality.
    pub fn conjunctive_sum(self, other: Form, budget: &Budget) -> Result<Form, Interrupted> {
        Compound::Conjunctive.play(self, other, &mut PairMemo::default(), budget)
    }

    /// The selective sum, in which a player moves in either part or in both. It does not respect equality.
    pub fn selective_sum(self, other: Form, budget: &Budget) -> Result<Form, Interrupted> {
        Compound::Selective.play(self, other, &mut PairMemo::default(), budget)
    }

    /// The ordinal sum G:H, in which a move in the base G discards the top H.
    ///
    /// It is associative and not commutative. Equal tops give equal sums, but equal bases need not.
    pub fn ordinal_sum(self, top: Form, budget: &Budget) -> Result<Form, Interrupted> {
        Compound::Ordinal.play(self, top, &mut PairMemo::default(), budget)
    }
}

/// A way to play two forms as one.
#[derive(Clone, Copy, PartialEq)]
enum Compound {
    Disjunctive,
    Conjunctive,
    Selective,
    Ordinal,
}

impl Compound {
    fn play(self, g: Form, h: Form, memo: &mut PairMemo<Form>, budget: &Budget) -> Result<Form, Interrupted> {
        let zero = Form::from(Game::ZERO);
        if g == zero || h == zero {
            return Ok(if self == Compound::Conjunctive {
                zero
            } else if g == zero {
                h
            } else {
                g
            });
        }
        if let Some(&known) = memo.get(&(g, h)) {
            return Ok(known);
        }
        let compound = Form::build(budget, |player| {
            let (in_g, in_h) = (g.options(player, budget)?, h.options(player, budget)?);
            let rest = if self == Compound::Ordinal { zero } else { h };
            let in_one = in_g.iter().map(|&g| (g, rest)).chain(in_h.iter().map(|&h| (g, h)));
            let in_both = in_g.iter().flat_map(|&g| in_h.iter().map(move |&h| (g, h)));
            let mut play = |(g, h)| budget.check().and_then(|()| self.play(g, h, memo, budget));
            match self {
                Compound::Disjunctive | Compound::Ordinal => in_one.map(&mut play).collect(),
                Compound::Conjunctive => in_both.map(&mut play).collect(),
                Compound::Selective => in_one.chain(in_both).map(&mut play).collect(),
            }
        })?;
        memo.insert((g, h), compound);
        Ok(compound)
    }
}

/// The canonical form.
impl From<Game> for Form {
    fn from(game: Game) -> Form {
        Form(Handle::Canonical(game))
    }
}
