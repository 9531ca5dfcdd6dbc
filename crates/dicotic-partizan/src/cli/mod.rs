//! The command line for short games.

mod info;

use clap::Subcommand;
use dicotic_base::{Budget, Error, Player, Result};
use dicotic_notation::Expr;
use dicotic_tool::{Answer, Argument, Console, Formats, Job};
use serde_json::json;

use crate::explain::Explanation;
use crate::{Form, Game, Term, Verdict, draw_thermographs, plot_thermographs};

/// Gives an expression its meaning as a game.
pub type Reader<'a> = &'a dyn Fn(&Expr, &mut Job) -> Result<Term>;

/// Short partizan games
#[derive(Debug, Subcommand)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the arguments are the G, H and t of each command's summary")]
pub enum Command {
    /// The canonical form of each game
    Canonical {
        #[arg(required = true, value_name = "G")]
        games: Vec<Argument>,
    },
    /// How G stands to H: <, =, > or ||
    Compare { g: Argument, h: Argument },
    /// Who wins: L, R, N (the first player) or P (the second)
    Outcome { g: Argument },
    /// Who wins the game as it is written, if the last player to move loses
    MisereOutcome { g: Argument },
    /// Value, outcome, birthday, stops, mean, temperature, atomic weight and uptimal expansion
    Info { g: Argument },
    /// Why a form simplifies, or why a comparison or outcome(G) comes out as it does
    Explain { expr: Argument },
    /// Thermographs on one pair of axes: a plot, or with --format svg or tikz a drawing
    Thermograph {
        #[arg(required = true, value_name = "G")]
        games: Vec<Argument>,
    },
    /// The canonical form as a Graphviz graph
    Dag { g: Argument },
    /// The mean value
    Mean { g: Argument },
    /// The temperature
    Temperature { g: Argument },
    /// G cooled by a number T > -1
    Cool { g: Argument, t: Argument },
    /// G cooled by its own temperature
    Freeze { g: Argument },
    /// G heated by T
    Heat { g: Argument, t: Argument },
    /// G overheated from S to T
    Overheat { g: Argument, s: Argument, t: Argument },
    /// G cooled by 1
    Chill { g: Argument },
    /// G overheated from 1* to 1
    Warm { g: Argument },
    /// The atomic weight of an infinitesimal
    AtomicWeight { g: Argument },
    /// The uptimal expansion, such as 0.21*
    Uptimal { g: Argument },
    /// Whether every multiple of G is less than H: true, false or unknown
    FarBelow { g: Argument, h: Argument },
    /// The companion
    Companion { g: Argument },
    /// The reduced canonical form
    Reduced { g: Argument },
    /// The greatest incentives of either player
    Incentives { g: Argument },
    /// The Norton product of G and a unit U > 0
    Norton { g: Argument, u: Argument },
    /// The sum in which a player moves in both forms
    ConjunctiveSum { g: Argument, h: Argument },
    /// The sum in which a player moves in either form or in both
    SelectiveSum { g: Argument, h: Argument },
    /// Conway's product of two forms
    ConwayProduct { g: Argument, h: Argument },
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Info { .. } => Formats::TABLE,
            Command::Thermograph { .. } => Formats::PICTURE,
            Command::Dag { .. } => Formats::TEXT | Formats::JSON,
            _ => Formats::VALUE,
        }
    }

    /// Answers the command, reading games in the notation of this crate alone.
    pub fn run(self, console: &mut Console) {
        self.run_with(&|expr, job| Term::read(expr, &job.budget), console);
    }

    /// Answers the command, with a reader that may know more functions.
    pub fn run_with(self, reader: Reader, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        let mut tool = Tool { reader, console };
        match self {
            Command::Canonical { games } => {
                games.into_iter().for_each(|g| tool.ask(&[g], |g, job| answer(&g[0], job)));
            }
            Command::Compare { g, h } => tool.ask(&[g, h], |g, job| {
                Ok(Answer::new("relation", job.style.relation(g[0].compare(&g[1], &job.budget)?)))
            }),
            Command::Outcome { g } => tool.ask(&[g], |g, job| {
                Ok(Answer::new("outcome", job.style.word(&g[0].outcome(&job.budget)?.to_string())))
            }),
            Command::MisereOutcome { g } => tool.ask(&[g], |g, job| {
                Ok(Answer::new("outcome", job.style.word(&g[0].misere_outcome(&job.budget)?.to_string())))
            }),
            Command::Info { g } => tool.ask(&[g], |g, job| info::info(&g[0], job)),
            Command::Explain { expr } => tool.console.answer(&expr, |job| explain(&expr, reader, job)),
            Command::Thermograph { games } => tool.ask(&games, |games, job| thermograph(games, job)),
            Command::Dag { g } => tool.ask(&[g], |g, job| {
                Ok(Answer::new("graphviz", g[0].value(&job.budget)?.to_graphviz(&job.budget)?))
            }),
            Command::Mean { g } => tool.game(&[g], |g, budget| g[0].mean(budget).map(Game::from)),
            Command::Temperature { g } => {
                tool.game(&[g], |g, budget| g[0].temperature(budget).map(Game::from));
            }
            Command::Cool { g, t } => tool.game(&[g, t], |g, budget| {
                let t = g[1]
                    .to_number(budget)?
                    .ok_or_else(|| Error::domain("cooling is defined for numbers t > -1"))?;
                g[0].value(budget)?.cool(&t, budget)
            }),
            Command::Freeze { g } => tool.game(&[g], |g, budget| g[0].value(budget)?.freeze(budget)),
            Command::Heat { g, t } => {
                tool.game(&[g, t], |g, budget| g[0].value(budget)?.heat(g[1].value(budget)?, budget));
            }
            Command::Overheat { g, s, t } => tool.game(&[g, s, t], |g, budget| {
                g[0].value(budget)?.overheat(g[1].value(budget)?, g[2].value(budget)?, budget)
            }),
            Command::Chill { g } => tool.game(&[g], |g, budget| g[0].value(budget)?.chill(budget)),
            Command::Warm { g } => tool.game(&[g], |g, budget| g[0].value(budget)?.warm(budget)),
            Command::AtomicWeight { g } => tool.game(&[g], |g, budget| g[0].atomic_weight(budget)),
            Command::Uptimal { g } => {
                tool.ask(&[g], |g, job| Ok(Answer::new("uptimal", g[0].uptimal_expansion(&job.budget)?)));
            }
            Command::FarBelow { g, h } => tool.ask(&[g, h], |g, job| {
                Ok(match g[0].far_below(&g[1], &job.budget)? {
                    Verdict::Proved(reason) => {
                        Answer::new("bool", job.style.word("true")).with("reason", reason)
                    }
                    Verdict::Refuted(n) => {
                        Answer::new("bool", job.style.word("false")).with("witness", n.to_string())
                    }
                    Verdict::Undecided => Answer::new("unknown", job.style.word("unknown")),
                })
            }),
            Command::Companion { g } => tool.game(&[g], |g, budget| g[0].value(budget)?.companion(budget)),
            Command::Reduced { g } => tool.game(&[g], |g, budget| g[0].value(budget)?.reduced(budget)),
            Command::Incentives { g } => tool.ask(&[g], |g, job| {
                let incentives = g[0].value(&job.budget)?.incentives(&Player::BOTH, &job.budget)?;
                let texts = incentives
                    .iter()
                    .map(|game| game.to_text(job.style, &job.budget))
                    .collect::<Result<Vec<_>>>()?;
                Ok(Answer::new("list", format!("[{}]", texts.join(","))))
            }),
            Command::Norton { g, u } => tool
                .game(&[g, u], |g, budget| g[0].value(budget)?.norton_product(g[1].value(budget)?, budget)),
            Command::ConjunctiveSum { g, h } => {
                tool.of_forms([g, h], |g, h, budget| Ok(g.conjunctive_sum(h, budget)?.value()));
            }
            Command::SelectiveSum { g, h } => {
                tool.of_forms([g, h], |g, h, budget| Ok(g.selective_sum(h, budget)?.value()));
            }
            Command::ConwayProduct { g, h } => {
                tool.of_forms([g, h], |g, h, budget| Ok(g.conway_product(h, budget)?));
            }
        }
    }
}

struct Tool<'a> {
    reader: Reader<'a>,
    console: &'a mut Console,
}

impl Tool<'_> {
    /// Asks one question of some games. They are shown side by side, so that an error can point into any.
    fn ask(&mut self, arguments: &[Argument], question: fn(&[Term], &mut Job) -> Result<Answer>) {
        self.pose(arguments, &question);
    }

    fn pose(&mut self, arguments: &[Argument], question: &dyn Fn(&[Term], &mut Job) -> Result<Answer>) {
        let texts: Vec<&str> = arguments.iter().map(|text| &**text).collect();
        self.console.answer(&texts.join(", "), |job| {
            let (mut terms, mut indent) = (Vec::new(), String::new());
            for text in &texts {
                terms.push((self.reader)(&job.parse(&format!("{indent}{text}"))?, job)?);
                indent += &" ".repeat(text.len() + 2);
            }
            question(&terms, job)
        });
    }

    /// Asks a question of the forms of two games.
    fn of_forms(&mut self, arguments: [Argument; 2], question: fn(Form, Form, &Budget) -> Result<Game>) {
        self.pose(&arguments, &|terms, job| {
            job.notes.extend(terms.iter().find_map(|term| term.note_on_form(0..0)));
            let (g, h) = (terms[0].form(&job.budget)?, terms[1].form(&job.budget)?);
            answer(&question(g, h, &job.budget)?.into(), job)
        });
    }

    /// Asks a question whose answer is a game.
    fn game(&mut self, arguments: &[Argument], question: fn(&[Term], &Budget) -> Result<Game>) {
        self.pose(arguments, &|terms, job| answer(&question(terms, &job.budget)?.into(), job));
    }
}

/// The answer that is this game: its text, and for JSON its `braces`.
pub fn answer(term: &Term, job: &Job) -> Result<Answer> {
    term.to_answer(job.style, job.json, &job.budget).map(Answer::from)
}

/// The answer that explains the expression `text`.
pub fn explain(text: &str, reader: Reader, job: &mut Job) -> Result<Answer> {
    let (expr, budget) = (job.parse(text)?, job.budget.clone());
    let explanation = Explanation::of_expression(&expr, |expr| reader(expr, job), &budget)?;
    explanation.to_answer(job.style, job.json, &budget).map(Answer::from)
}

fn thermograph(terms: &[Term], job: &Job) -> Result<Answer> {
    let games = terms.iter().map(|term| term.value(&job.budget)).collect::<Result<Vec<_>>>()?;
    if job.wants_drawing() {
        return Ok(job.drawing(&draw_thermographs(&games, &job.budget)?));
    }
    let describe = |game: &Game| {
        let graph = game.thermograph(&job.budget)?;
        let [left, right] = Player::BOTH.map(|player| graph.corners(player));
        Ok(json!({ "mean": graph.mean(), "temperature": graph.temperature(), "left": left, "right": right }))
    };
    let described = games.iter().filter(|_| job.json).map(describe).collect::<Result<Vec<_>>>()?;
    Ok(Answer::new("thermograph", plot_thermographs(&games, &job.budget)?).with("thermographs", described))
}
