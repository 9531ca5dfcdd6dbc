//! How one node of a game is spelt: by a name from the books where it has one, else by its options.

use dicotic_base::{Budget, Player, Result};
use dicotic_impartial::Nimber;
use dicotic_notation::Style;
use dicotic_surreal::Dyadic;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use crate::{Form, Game, NumberUpStar};

pub(super) enum Spelling {
    /// Text with no game inside it. It is `compound` if it has an operator at its top.
    Word {
        text: String,
        compound: bool,
    },
    /// A number, as text that is empty for 0, plus a tiny (for Left) or a miny (for Right).
    Tiny {
        number: String,
        player: Player,
        subscript: Form,
    },
    Switch(Vec<Form>),
    Braces([Vec<Form>; 2]),
}

impl Spelling {
    pub(super) fn parts(&self) -> Vec<Form> {
        match self {
            Spelling::Word { .. } => Vec::new(),
            Spelling::Tiny { subscript, .. } => vec![*subscript],
            Spelling::Switch(options) => options.clone(),
            Spelling::Braces(options) => options.concat(),
        }
    }
}

pub(super) struct Speller<'a> {
    style: Style,
    /// Whether the text must read back as the same form, and not only the same value.
    literal: bool,
    budget: &'a Budget,
    upsums: FxHashMap<(Game, Player, bool), Option<u64>>,
}

impl<'a> Speller<'a> {
    pub(super) fn new(style: Style, literal: bool, budget: &'a Budget) -> Speller<'a> {
        Speller { style, literal, budget, upsums: FxHashMap::default() }
    }

    pub(super) fn spell(&mut self, form: Form) -> Result<Spelling> {
        let game = form.value();
        if let Some(leaf) = game.leaf().filter(|_| form.is_canonical()) {
            return Ok(self.leaf(leaf));
        }
        let [left, right] = Player::BOTH.map(|player| form.options(player, self.budget));
        let (left, right) = (left?, right?);
        if form.is_canonical() && self.style != Style::Braces {
            for player in Player::BOTH {
                if let Some(named) =
                    self.power(game, player).map_or_else(|| self.tiny(game, player), |p| Ok(Some(p)))?
                {
                    return Ok(named);
                }
            }
            if left.len() == right.len() && game.bounded().is_balanced() && game.try_neg(self.budget)? == game
            {
                return Ok(Spelling::Switch(left));
            }
        }
        Ok(Spelling::Braces([left, right]))
    }

    fn number(&self, number: &Dyadic) -> String {
        if number.is_zero() { String::new() } else { number.to_text(self.style) }
    }

    fn leaf(&self, leaf: &NumberUpStar) -> Spelling {
        let style = self.style;
        let (number, count) = (self.number(&leaf.number), leaf.ups.magnitude());
        let ups = leaf.leader().map_or_else(String::new, |player| match count.to_u8() {
            Some(1) => style.arrow(player).to_owned(),
            Some(2) => style.double_arrow(player).to_owned(),
            _ => format!("{}{count}", style.arrow(player)),
        });
        let star = if leaf.star.is_zero() { String::new() } else { leaf.star.to_text(style) };
        // `2*3` and `2^3` look like a product and a power.
        let ambiguous = if ups.is_empty() {
            leaf.star > Nimber::STAR
        } else {
            ups.starts_with('^') && *count > 2u8.into()
        };
        let compound = ambiguous && !number.is_empty();
        let text = format!("{number}{}{ups}{star}", if compound { "+" } else { "" });
        match (text.is_empty(), compound && self.literal) {
            (true, _) => Spelling::Word { text: "0".to_owned(), compound },
            (_, true) => {
                Spelling::Word { text: format!("{}({text})", style.word("canonical")), compound: false }
            }
            _ => Spelling::Word { text, compound },
        }
    }

    /// x + ↑ⁿ or x + ↑[n], perhaps with a star, as `player`'s ups.
    fn power(&mut self, game: Game, player: Player) -> Option<Spelling> {
        let x = game.section(Player::Left).stop();
        if x != game.section(Player::Right).stop() {
            return None;
        }
        let (style, star) = (self.style, x + Game::STAR);
        [false, true].into_iter().find_map(|starred| {
            let arrows = if let Some(n) = self.upsum(game, player, starred, [x, star]) {
                style.arrow_sum(player, n)
            } else {
                // ↑ⁿ = {0 | ↓[n−1]∗} and ↑ⁿ∗ = {0, ∗ | ↓[n−1]}.
                let (own, replies) = sides(game, player)?;
                let (&[reply], true) = (&replies[..], same_set(&own, &[x, star][..=usize::from(starred)]))
                else {
                    return None;
                };
                style.arrow_power(player, self.upsum(reply, player.opponent(), !starred, [x, star])? + 1)
            };
            let text =
                format!("{}{arrows}{}", self.number(&x.left_stop()), if starred { style.star() } else { "" });
            Some(Spelling::Word { text, compound: false })
        })
    }

    /// The n ≥ 1 for which the game is x + ↑[n], with a star if `starred`. These are chains:
    /// ↑[n] = {↑[n−1] | ∗} and ↑[n]∗ = {0, ↑[n−1]∗ | 0}.
    fn upsum(&mut self, game: Game, player: Player, starred: bool, [x, star]: [Game; 2]) -> Option<u64> {
        let (bottom, reply) = if starred { (star, x) } else { (x, star) };
        let (mut chain, mut link) = (Vec::new(), game);
        let mut length = loop {
            if link == bottom {
                break Some(0);
            }
            if let Some(&known) = self.upsums.get(&(link, player, starred)) {
                break known.filter(|_| link.section(player).stop() == x);
            }
            let next =
                sides(link, player).filter(|(_, replies)| replies[..] == [reply]).and_then(|(own, _)| {
                    match own[..] {
                        [next] if !starred => Some(next),
                        [zero, next] | [next, zero] if starred && zero == x => Some(next),
                        _ => None,
                    }
                });
            let Some(next) = next.filter(|next| next.section(player).stop() == x) else { break None };
            chain.push(std::mem::replace(&mut link, next));
        };
        for link in chain.into_iter().rev() {
            length = length.map(|n| n + 1);
            self.upsums.insert((link, player, starred), length);
        }
        length.filter(|&n| n > 0)
    }

    /// x + tiny G = {x || x | x − G}, for a G that exceeds a positive number.
    fn tiny(&self, game: Game, player: Player) -> Result<Option<Spelling>> {
        let single = |game| match sides(game, player)? {
            (own, replies) if own.len() == 1 && replies.len() == 1 => Some((own[0], replies[0])),
            _ => None,
        };
        let Some((x, threat)) = single(game).filter(|(x, _)| x.is_number()) else { return Ok(None) };
        let Some((_, end)) = single(threat).filter(|&(own, _)| own == x) else { return Ok(None) };
        if player.signed(end.stop(player)) >= player.signed(x.left_stop()) {
            return Ok(None);
        }
        let subscript = x.try_sub(end, self.budget)?.signed(player, self.budget)?.into();
        Ok(Some(Spelling::Tiny { number: self.number(&x.left_stop()), player, subscript }))
    }
}

/// `player`'s options and the opponent's, if there are few.
fn sides(game: Game, player: Player) -> Option<(Vec<Game>, Vec<Game>)> {
    let side = |player| {
        let options =
            game.stored_options(player).filter(|options| options.len() <= 2 && !game.is_number())?;
        Some(options.iter().map(|option| option.game).collect())
    };
    Some((side(player)?, side(player.opponent())?))
}

fn same_set(a: &[Game], b: &[Game]) -> bool {
    a.len() == b.len() && a.iter().all(|game| b.contains(game))
}
