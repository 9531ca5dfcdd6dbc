//! The subcommands of `dicotic hydra`.

use clap::{Args, Subcommand};
use dicotic_base::{Error, Result};
use dicotic_tool::{Answer, Console, Formats, Job};

use crate::{Depth, Fight, Hydra, Regrowth, Strategy, Tie};

/// The Kirby-Paris hydra
#[derive(Debug, Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Give a hydra's ordinal, and draw it with its heads numbered (or with --format svg)
    Show(Tree),
    /// Chop one head
    #[non_exhaustive]
    Chop {
        /// The hydra
        #[command(flatten)]
        tree: Tree,
        /// The head's number, as show gives it
        head: usize,
        /// The number of the move, which is how many copies grow
        #[arg(long = "move", value_name = "M", default_value_t = 1)]
        turn: u64,
    },
    /// Fight, and show the nodes and the ordinal after each chop
    #[non_exhaustive]
    Fight {
        /// The hydra and the strategy
        #[command(flatten)]
        plan: Plan,
        /// Stop after so many chops
        #[arg(long, value_name = "N", default_value_t = 1000)]
        chops: u64,
    },
    /// Give the exact number of chops in a fight
    Length(Plan),
    /// Find the shortest and the longest fight over all play
    Extremes(Tree),
}

/// The hydra of a command.
#[derive(Debug, Args)]
pub struct Tree {
    /// A tree in brackets such as '((())())', or an ordinal such as omega^2
    hydra: String,
}

/// The hydra of a command, and the strategy against it.
#[derive(Debug, Args)]
pub struct Plan {
    #[command(flatten)]
    tree: Tree,
    /// Which heads to chop first
    #[arg(long, value_enum, default_value_t)]
    strategy: Depth,
    /// Which way to break a tie
    #[arg(long, value_enum, default_value_t)]
    tie: Tie,
    /// What grows after a chop: kirby-paris, heads, or copies and a number, as in 'copies 2'
    #[arg(long, default_value = "kirby-paris")]
    rule: Regrowth,
}

impl Tree {
    fn answer(&self, console: &mut Console, work: impl FnOnce(Hydra, &Job) -> Result<Answer>) {
        console.answer(&self.hydra, |job| work(Hydra::read(&self.hydra, &job.budget)?, job));
    }
}

impl Plan {
    /// A fight that fails is reported as cut off, with how far it came.
    fn answer(&self, console: &mut Console, work: impl FnOnce(&mut Fight, &Job) -> Result<Answer>) {
        self.tree.answer(console, |hydra, job| {
            let strategy = Strategy { depth: self.strategy, tie: self.tie };
            let mut fight = Fight::new(hydra, strategy).with_regrowth(self.rule);
            work(&mut fight, job).map_err(|error| fight.cut_off(error))
        });
    }
}

fn show(hydra: &Hydra, job: &Job) -> Result<Answer> {
    if job.wants_drawing() {
        return Ok(job.drawing(&hydra.to_drawing()?));
    }
    let (ordinal, nodes) = (hydra.ordinal().to_text(job.style), hydra.nodes().to_string());
    let text = format!("hydra    {hydra}\nordinal  {ordinal}\nnodes    {nodes}\n\n{}", hydra.to_outline()?);
    Ok(Answer::new("hydra", text)
        .with("hydra", hydra.to_string())
        .with("ordinal", ordinal)
        .with("nodes", nodes))
}

const COLUMNS: [&str; 3] = ["chops", "nodes", "ordinal"];

/// A row of a fight, as a line of text or of JSON.
fn step(cells: [String; 3]) -> Answer {
    let [chops, nodes, ordinal] = &cells;
    let line = Answer::new("step", format!("{chops:>5}  {nodes:>9}  {ordinal}"));
    COLUMNS.into_iter().zip(cells).fold(line, |line, (name, cell)| line.with(name, cell))
}

fn fight(fight: &mut Fight, most: u64, job: &Job) -> Result<Answer> {
    let state = |fight: &Fight| {
        let hydra = fight.hydra();
        [fight.chops().to_string(), hydra.nodes().to_string(), hydra.ordinal().to_text(job.style)]
    };
    let mut result = Ok(());
    let rows = [state(fight)].into_iter().chain((0..most).map_while(|_| {
        result = (!fight.hydra().is_dead()).then(|| fight.step(&job.budget))?;
        result.is_ok().then(|| state(fight))
    }));
    let printed = if job.wants_table() {
        job.stream_table(&COLUMNS, rows.map(Vec::from))?
    } else {
        let headings = (!job.json).then(|| COLUMNS.map(str::to_owned));
        job.stream(headings.into_iter().chain(rows).map(step))?
    };
    if !result.map(|()| fight.hydra().is_dead())? {
        return Err(Error::limit("--chops allows no more")
            .with_help("the command length gives the whole length, if it can be written down"));
    }
    if job.wants_table() {
        return Ok(printed);
    }
    Ok(Answer::new("fight", format!("The hydra is dead after chop {}.", fight.chops()))
        .with("chops", fight.chops().to_string()))
}

impl Command {
    fn formats(&self) -> Formats {
        match self {
            Command::Show(_) | Command::Chop { .. } => Formats::PICTURE,
            Command::Fight { .. } => Formats::TABLE,
            Command::Length(_) | Command::Extremes(_) => Formats::VALUE,
        }
    }

    /// Answers the command.
    pub fn run(self, console: &mut Console) {
        if !console.offer(self.formats()) {
            return;
        }
        match self {
            Command::Show(tree) => tree.answer(console, |hydra, job| show(&hydra, job)),
            Command::Chop { tree, head, turn } => tree.answer(console, |hydra, job| {
                show(&hydra.chop(&hydra.head(head)?, &turn.into(), &job.budget)?, job)
            }),
            Command::Fight { plan, chops } => plan.answer(console, |state, job| fight(state, chops, job)),
            Command::Length(plan) => plan.answer(console, |fight, job| {
                Ok(Answer::new("number", fight.finish(&job.budget)?.to_string()))
            }),
            Command::Extremes(tree) => tree.answer(console, |hydra, job| {
                let (shortest, longest) = hydra.extremes(&job.budget)?;
                let text = format!("The shortest fight takes {shortest} chops, and the longest {longest}.");
                Ok(Answer::new("fight", text).with("shortest", shortest).with("longest", longest))
            }),
        }
    }
}
