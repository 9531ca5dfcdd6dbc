//! What the API can be asked. A question's variant is its route, and its content is the request's body.

use dicotic_base::Player;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Question {
    Eval(Expression),
    Show(Expression),
    Explain(Expression),
    Thermograph(Expression),
    Hackenbush(Sketch),
    Layout(File),
    Play(Game),
}

pub(crate) const ROUTES: [&str; 7] =
    ["eval", "show", "explain", "thermograph", "hackenbush", "layout", "play"];

#[derive(Deserialize)]
pub(crate) struct Expression {
    pub input: String,
    /// The lines before it, which may assign its variables.
    #[serde(default)]
    pub context: Vec<String>,
}

/// A picture in which some edges may not reach the ground.
#[derive(Deserialize)]
pub(crate) struct Sketch {
    pub edges: Vec<(u16, u16, String)>,
    pub ask: Aspect,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Moves,
    Outcome,
    Value,
    Json,
    Svg,
    Tikz,
}

#[derive(Deserialize)]
pub(crate) struct File {
    pub input: String,
}

#[derive(Deserialize)]
pub(crate) struct Game {
    pub game: String,
    pub position: String,
    #[serde(default)]
    pub moves: Vec<String>,
    #[serde(default)]
    pub right_starts: bool,
    #[serde(default)]
    pub advise: bool,
}

impl Game {
    pub(crate) fn starter(&self) -> Player {
        Player::BOTH[usize::from(self.right_starts)]
    }
}

impl Question {
    /// The text to which the places of errors refer.
    pub(crate) fn input(&self) -> &str {
        match self {
            Question::Eval(asked)
            | Question::Show(asked)
            | Question::Explain(asked)
            | Question::Thermograph(asked) => &asked.input,
            _ => "",
        }
    }
}
