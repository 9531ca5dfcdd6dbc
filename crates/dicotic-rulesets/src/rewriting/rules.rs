//! Both players' rules, with what follows from them for every board.

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::Representative;

use super::rule::{ANY, Rule};
use super::symmetry::{Symmetry, symmetries};
use super::termination;
use crate::grid::{EMPTY, Grid, Turn};

const MOST_RULES: usize = 256;
/// An error quotes so many characters of a rule.
const QUOTED: usize = 60;

#[derive(Debug)]
pub(crate) struct RuleSet {
    /// Left's and Right's, with all their images.
    pub(super) sides: [Vec<Rule>; 2],
    /// The kinds on either side of any rule, with the empty one first.
    pub(super) named: Vec<u8>,
    /// The kinds on the left of any rule. All others play alike.
    pub(super) read: Vec<u8>,
    pub(super) has_wildcards: bool,
    pub(super) symmetries: Vec<Symmetry>,
    /// Whether it is proved that no play returns to a position.
    pub(super) always_ends: bool,
}

fn read_side(texts: &[impl AsRef<str>], player: Player, turns: &[Turn]) -> Result<Vec<Rule>> {
    if texts.len() > MOST_RULES {
        return Err(Error::limit(format!("a player may have {MOST_RULES} rules")));
    }
    let mut rules = Vec::new();
    for (text, number) in texts.iter().map(AsRef::as_ref).zip(1..) {
        let rule: Rule = text.parse().map_err(|error: Error| {
            let quoted = &text[..text.floor_char_boundary(QUOTED)];
            error.within(format!("{player}'s rule {number}, {quoted:?}"))
        })?;
        for image in turns.iter().map(|&turn| rule.turned(turn)) {
            if !rules.contains(&image) {
                rules.push(image);
            }
        }
    }
    Ok(rules)
}

fn kinds<'a>(sides: impl Iterator<Item = &'a Grid>) -> Vec<u8> {
    let mut kinds: Vec<u8> =
        sides.flat_map(|side| &side.squares).copied().filter(|&kind| kind != ANY).collect();
    kinds.sort_unstable_by_key(|&kind| (kind != EMPTY, kind));
    kinds.dedup();
    kinds
}

impl RuleSet {
    /// Each rule counts in each of these turns.
    pub(crate) fn new<T: AsRef<str>>(left: &[T], right: &[T], turns: &[Turn]) -> Result<RuleSet> {
        let sides = [read_side(left, Player::Left, turns)?, read_side(right, Player::Right, turns)?];
        let all = || sides.iter().flatten();
        let named = kinds(all().flat_map(|rule| [&rule.before, &rule.after]));
        let read = kinds(all().map(|rule| &rule.before));
        Ok(RuleSet {
            has_wildcards: all().any(|rule| rule.before.squares.contains(&ANY)),
            symmetries: symmetries(&sides, &read),
            always_ends: termination::is_proved(all().collect(), &named),
            sides,
            named,
            read,
        })
    }

    /// Visits the board after each of `player`'s moves. Two rules may give the same one.
    pub(crate) fn options(&self, board: &Grid, player: Player, mut visit: impl FnMut(Grid)) {
        self.sides[player as usize].iter().for_each(|rule| rule.apply(board, &mut visit));
    }

    /// Whether only `player`'s moves put this kind on the board.
    pub(super) fn belongs_to(&self, kind: u8, player: Player) -> bool {
        let writes = |player: Player| {
            self.sides[player as usize].iter().any(|rule| rule.after.squares.contains(&kind))
        };
        let reads = |player: Player| {
            self.sides[player as usize].iter().any(|rule| rule.before.squares.contains(&kind))
        };
        match Player::BOTH.map(writes) {
            [false, false] => reads(player) && !reads(player.opponent()),
            _ => writes(player) && !writes(player.opponent()),
        }
    }

    pub(super) fn representative(&self, board: &Grid) -> Representative<Grid> {
        let image = |symmetry: &Symmetry| {
            let image = board.turned(symmetry.turn);
            (image.relettered(|kind| symmetry.image(kind, &self.read).unwrap_or(kind)), symmetry.negates)
        };
        match self.symmetries.iter().map(image).min().expect("the identity is a symmetry") {
            (least, false) => Representative::Equal(least),
            (least, true) => Representative::Negative(least),
        }
    }
}
