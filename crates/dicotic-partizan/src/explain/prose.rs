//! Explanations in words, for a terminal or for a LaTeX handout.

use dicotic_base::{Budget, Error, Player, Relation, Result};
use dicotic_notation::{MAX_TEXT, Style};

use super::{Contrast, Explanation, Move, Reason, Simplification, Strategy};
use crate::{Game, Verdict};

impl Explanation {
    /// The explanation as prose. In LaTeX it is text with formulas, for the body of a document.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let mut prose = Prose { style, budget, paragraphs: Vec::new(), length: 0 };
        match self {
            Explanation::Form { parts, whole, colons } => {
                for part in parts {
                    prose.simplification(part, "H", "First simplify the part")?;
                }
                prose.simplification(
                    whole,
                    "G",
                    if parts.is_empty() { "Let" } else { "With its options simplified, the game is" },
                )?;
                colons.iter().try_for_each(|colon| prose.contrast(colon))?;
            }
            Explanation::Outcome(strategy) => {
                prose.strategy(strategy, "Consider")?;
                prose.say(format!(
                    "So {}: the outcome is {}.",
                    strategy.outcome.meaning(),
                    prose.math(style.word(&strategy.outcome.to_string()))
                ))?;
            }
            Explanation::Comparison { games, relation, difference } => {
                let [g, h] = [prose.game(games[0])?, prose.game(games[1])?];
                prose.strategy(
                    difference,
                    &format!("To compare {} with {}, play their difference,", prose.math(&g), prose.math(&h)),
                )?;
                let gloss = if *relation == Relation::Confused { ": they are confused" } else { "" };
                let conclusion = prose.math(format!("{g} {} {h}", style.relation(*relation)));
                prose.say(format!("So {}, and {conclusion}{gloss}.", difference.outcome.meaning()))?;
            }
            Explanation::FarBelow { games, verdict } => {
                let [g, h] = [prose.math(prose.game(games[0])?), prose.math(prose.game(games[1])?)];
                prose.say(match verdict {
                    Verdict::Proved(reason) => format!("Every multiple of {g} is less than {h}, because {reason}."),
                    Verdict::Refuted(n) => format!("Not every multiple of {g} is less than {h}: {n} times it is not."),
                    Verdict::Undecided => format!("The multiples of {g} that were tried are less than {h}, but no theorem known here covers them all."),
                })?;
            }
        }
        Ok(prose.paragraphs.join("\n\n"))
    }
}

struct Prose<'a> {
    style: Style,
    budget: &'a Budget,
    paragraphs: Vec<String>,
    length: usize,
}

impl Prose<'_> {
    fn count(&mut self, text: &str) -> Result<()> {
        self.length += text.len();
        if self.length > MAX_TEXT {
            Err(Error::limit("this explanation is too long to write"))
        } else {
            Ok(())
        }
    }

    fn say(&mut self, paragraph: String) -> Result<()> {
        self.count(&paragraph).map(|()| self.paragraphs.push(paragraph))
    }

    fn list(&mut self, lead: String, items: &[String], numbered: bool) {
        let environment = if numbered { "enumerate" } else { "itemize" };
        let item = |(item, n): (&String, u32)| match (self.style, numbered) {
            (Style::Latex, _) => format!("\n  \\item {item}"),
            (_, true) => format!("\n  {n}. {}", item.replace('\n', "\n     ")),
            (_, false) => format!("\n  - {item}"),
        };
        let items: String = items.iter().zip(1..).map(item).collect();
        self.paragraphs.push(match self.style {
            Style::Latex if !items.is_empty() => {
                format!("{lead}\n\\begin{{{environment}}}{items}\n\\end{{{environment}}}")
            }
            _ => lead + &items,
        });
    }

    fn math(&self, formula: impl std::fmt::Display) -> String {
        self.style.inline(&formula.to_string())
    }

    /// A game, fit to stand inside a larger formula.
    fn game(&self, game: Game) -> Result<String> {
        let text = game.to_text(self.style, self.budget)?;
        Ok(if text.contains(" = ") { format!("({text})") } else { text })
    }

    fn games(&self, games: &[Game], separator: &str) -> Result<String> {
        Ok(games.iter().map(|&game| self.game(game)).collect::<Result<Vec<_>>>()?.join(separator))
    }

    fn braces(&self, [left, right]: &[Vec<Game>; 2]) -> Result<String> {
        let (open, bar, close) =
            self.style.pick(("{", " | ", "}"), ("{", " | ", "}"), (r"\{", r" \mid ", r"\}"));
        Ok(format!("{open}{}{close}", [self.games(left, ", ")?, self.games(right, ", ")?].join(bar).trim()))
    }

    /// `a ≤ b` as `player` sees it, with a strict sign where that holds.
    fn no_better(&self, player: Player, a: &str, b: &str, strict: bool) -> String {
        let signs =
            if strict { ("<", ">") } else { self.style.pick(("<=", ">="), ("≤", "≥"), (r"\le", r"\ge")) };
        self.math(format!("{a} {} {b}", player.orient(signs.0, signs.1).0))
    }

    fn simplification(&mut self, simplification: &Simplification, name: &str, opening: &str) -> Result<()> {
        let mut options = simplification.options.clone();
        let is = |prose: &Self, options: &[Vec<Game>; 2]| {
            Ok::<_, Error>(prose.math(format!("{name} = {}", prose.braces(options)?)))
        };
        let (lead, mut items) = (format!("{opening} {}.", is(self, &options)?), Vec::new());
        for step in &simplification.steps {
            let (player, option) = (step.player, self.game(step.option)?);
            let reason = match &step.reason {
                Reason::Dominated { by } => {
                    let by = self.game(*by)?;
                    format!(
                        "is dominated by {}, since {}. Delete it",
                        self.math(&by),
                        self.no_better(player, &option, &by, true)
                    )
                }
                Reason::Reversible { through, replacements } => {
                    let through = self.game(*through)?;
                    let (reply, inequality) =
                        (self.math(&through), self.no_better(player, &through, name, false));
                    let action = match replacements.len() {
                        0 => format!("{player} has no move from {reply}, so delete it"),
                        count => {
                            let (plural, new) = (
                                if count == 1 { "" } else { "s" },
                                self.math(self.games(replacements, ", ")?),
                            );
                            format!("Replace it by {player}'s option{plural} from {reply}, namely {new}")
                        }
                    };
                    format!(
                        "reverses through {}'s reply {reply}, since {inequality}. {action}",
                        player.opponent()
                    )
                }
            };
            step.apply(&mut options);
            let item =
                format!("{player}'s option {} {reason}:\n{}.", self.math(&option), is(self, &options)?);
            self.count(&item)?;
            items.push(item);
        }
        self.list(lead, &items, true);
        let result = self.math(format!("{name} = {}", self.game(simplification.result)?));
        let now = if items.is_empty() { "No" } else { "Now no" };
        self.say(format!("{now} option is dominated or reversible, so this is the canonical form: {result}."))
    }

    fn contrast(&mut self, colon: &Contrast) -> Result<()> {
        let (base, simple, top) =
            (self.braces(&colon.base)?, self.game(colon.base_value)?, self.game(colon.top)?);
        let wrapped = |text: &str| if text.contains('+') { format!("({text})") } else { text.to_owned() };
        let sum = |base: &str, value| {
            Ok::<_, Error>(self.math(format!("{base}:{} = {}", wrapped(&top), self.game(value)?)))
        };
        let (literal, simplified) =
            (sum(&base, colon.value)?, sum(&wrapped(&simple), colon.value_if_simplified)?);
        let effect = if colon.value == colon.value_if_simplified {
            "happens to change nothing"
        } else {
            "would change the answer"
        };
        self.say(format!(
            "An ordinal sum depends on the form of its base. The base {} equals {}, but is not canonical. \
             Simplifying it first {effect}: {literal}, and {simplified}.",
            self.math(&base),
            self.math(&simple),
        ))
    }

    fn play(&self, play: &Move, summands: &[Game]) -> Result<String> {
        let (from, to) = (self.math(self.game(play.from)?), self.math(self.game(play.to)?));
        let place =
            if summands.len() > 1 { format!(" in summand {}", play.summand + 1) } else { String::new() };
        Ok(format!("{from} to {to}{place}"))
    }

    /// What a winning move leaves, and why that wins.
    fn leaving(&self, play: &Move) -> Result<String> {
        let value = self.game(play.leaves)?;
        let value = if play.leaves == Game::ZERO {
            self.math(value)
        } else {
            self.no_better(play.player.opponent(), &value, "0", true)
        };
        Ok(format!("leaving {value}"))
    }

    fn strategy(&mut self, strategy: &Strategy, opening: &str) -> Result<()> {
        let summand = |&game: &Game| {
            self.game(game).map(|text| {
                if text.contains(['+', '-', '−', '±']) && strategy.summands.len() > 1 && !text.ends_with('}')
                {
                    format!("({text})")
                } else {
                    text
                }
            })
        };
        let sum = strategy.summands.iter().map(summand).collect::<Result<Vec<_>>>()?.join(" + ");
        self.say(format!("{opening} {}.", self.math(sum)))?;
        for player in Player::BOTH {
            let mut items = Vec::new();
            for opening in strategy.openings.iter().filter(|opening| opening.first.player == player) {
                let first = self.play(&opening.first, &strategy.summands)?;
                let item = match &opening.reply {
                    None => format!("{first}, {}.", self.leaving(&opening.first)?),
                    Some(reply) => format!(
                        "{first} is answered by {}, {}.",
                        self.play(reply, &strategy.summands)?,
                        self.leaving(reply)?
                    ),
                };
                self.count(&item)?;
                items.push(item);
            }
            let lead = match (strategy.outcome.wins_first(player), items.len()) {
                (true, 1) => format!("Moving first, {player} has one winning move:"),
                (true, _) => format!("Moving first, {player} wins by any of these moves:"),
                (false, 0) => format!("Moving first, {player} has no move, and loses."),
                (false, _) => format!(
                    "Moving first, {player} loses, since {} has a winning reply to each move:",
                    player.opponent()
                ),
            };
            self.list(lead, &items, false);
        }
        Ok(())
    }
}
