//! How one node of a game is spelt: by a name from the books where it has one, else by its options.

use dicotic_base::{Budget, Player, Result, deep};
use dicotic_impartial::Nimber;
use dicotic_notation::Style;
use dicotic_surreal::Dyadic;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use crate::uptimal::Recogniser;
use crate::{Form, Game, NumberUpStar};

pub(super) enum Spelling {
    /// Text with no game inside it.
    Word(String),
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
            Spelling::Word(_) => Vec::new(),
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
    uptimals: Recogniser<'a>,
}

impl<'a> Speller<'a> {
    pub(super) fn new(style: Style, literal: bool, budget: &'a Budget) -> Speller<'a> {
        Speller { style, literal, budget, upsums: FxHashMap::default(), uptimals: Recogniser::new(budget) }
    }

    pub(super) fn spell(&mut self, form: Form) -> Result<Spelling> {
        let game = form.value();
        if let Some(leaf) = game.leaf().filter(|_| form.is_canonical()) {
            return Ok(self.word(leaf.to_text(self.style)));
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
            if let Some(sum) = self.sum_of_powers(game)? {
                return Ok(self.word(sum));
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

    /// A word for a canonical form. A sum would read back as a literal one, unless it says otherwise.
    fn word(&self, text: String) -> Spelling {
        let is_literal_sum = self.literal && text.contains('+');
        Spelling::Word(if is_literal_sum {
            format!("{}({text})", self.style.word("canonical"))
        } else {
            text
        })
    }

    /// The game as a sum of powers of up, if it is one and that is shorter than its braces.
    fn sum_of_powers(&mut self, game: Game) -> Result<Option<String>> {
        let Some(uptimal) = self.uptimals.recognise(game)? else { return Ok(None) };
        let length = uptimal.to_sum(Style::Ascii).len();
        Ok((length < self.length_in_braces(game, length)?).then(|| uptimal.to_sum(self.style)))
    }

    /// The length of an uptimal's braces in ASCII, or a number above `most` if it is that long.
    fn length_in_braces(&mut self, game: Game, most: usize) -> Result<usize> {
        let mut length = 1;
        for option in Player::BOTH.into_iter().flat_map(|player| game.options(player)) {
            if length <= most {
                let as_sum = self
                    .uptimals
                    .recognise(option)?
                    .map_or(most, |uptimal| uptimal.to_sum(Style::Ascii).len());
                let bound = as_sum.min(most - length);
                let in_braces = if option.is_leaf() || bound < 5 {
                    as_sum
                } else {
                    deep(|| self.length_in_braces(option, bound))?
                };
                length += 1 + as_sum.min(in_braces);
            }
        }
        Ok(length)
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
            Some(Spelling::Word(text))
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

impl NumberUpStar {
    pub(crate) fn to_text(&self, style: Style) -> String {
        if self.is_number() {
            return self.number.to_text(style);
        }
        let count = self.ups.magnitude();
        let ups = self.leader().map_or_else(String::new, |player| match count.to_u8() {
            Some(1) => style.arrow(player).to_owned(),
            Some(2) => style.double_arrow(player).to_owned(),
            _ => format!("{}{count}", style.arrow(player)),
        });
        let star = if self.star.is_zero() { String::new() } else { self.star.to_text(style) };
        // `2*3` and `2^3` look like a product and a power.
        let ambiguous = if ups.is_empty() {
            self.star > Nimber::STAR
        } else {
            ups.starts_with('^') && *count > 2u8.into()
        };
        if self.number.is_zero() {
            return ups + &star;
        }
        format!("{}{}{ups}{star}", self.number.to_text(style), if ambiguous { "+" } else { "" })
    }
}
