//! What the API can be asked. A question's variant is its route, and its content is the request's body.

use dicotic_base::Player;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// A question that is well formed. It can be passed to another process as JSON.
#[derive(Debug, Deserialize, Serialize)]
pub struct Question(pub(crate) Asked);

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Asked {
    Eval(Expression),
    Show(Expression),
    Explain(Expression),
    Thermograph(Expression),
    Draw(Expression),
    Outline(Lines),
    Split(File),
    Hackenbush(Sketch),
    Layout(File),
    Games {},
    Play(Game),
}

/// What could be asked in the first release.
#[deprecated = "use Question::ROUTES, which has them all"]
pub const ROUTES: [&str; 7] = ["eval", "show", "explain", "thermograph", "hackenbush", "layout", "play"];

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Expression {
    pub input: String,
    /// The lines before it, which may assign its variables.
    #[serde(default)]
    pub context: Vec<String>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Lines {
    pub lines: Vec<String>,
}

/// A picture in which some edges may not reach the ground.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Sketch {
    pub edges: Vec<(u16, u16, String)>,
    pub ask: Aspect,
    /// The control points of each edge as it was drawn, for the files to keep.
    pub curves: Option<Vec<[(f64, f64); 4]>>,
    /// Whether advice is for Right.
    #[serde(default)]
    pub right_starts: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Moves,
    Outcome,
    Value,
    Advice,
    Json,
    Svg,
    Tikz,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct File {
    pub input: String,
}

/// A game and its first position.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Start {
    pub game: String,
    pub position: String,
    /// Lines that may define the game.
    #[serde(default)]
    pub context: Vec<String>,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Game {
    #[serde(flatten)]
    first: Start,
    /// The other games of a sum.
    #[serde(default)]
    plus: Vec<Start>,
    #[serde(default)]
    pub moves: Vec<String>,
    #[serde(default)]
    pub right_starts: bool,
    #[serde(default)]
    pub advise: bool,
}

impl Game {
    pub(crate) fn starts(&self) -> impl Iterator<Item = &Start> {
        [&self.first].into_iter().chain(&self.plus)
    }

    pub(crate) fn starter(&self) -> Player {
        Player::BOTH[usize::from(self.right_starts)]
    }
}

impl Question {
    /// What can be asked.
    pub const ROUTES: &[&str] = &[
        "eval",
        "show",
        "explain",
        "thermograph",
        "draw",
        "outline",
        "split",
        "hackenbush",
        "layout",
        "games",
        "play",
    ];

    /// The question of one of the [`ROUTES`](Question::ROUTES), from the JSON object that it takes.
    pub fn new(route: &str, body: &[u8]) -> serde_json::Result<Question> {
        serde_json::from_value(json!({ route: serde_json::from_slice::<Map<String, Value>>(body)? }))
    }

    /// The text to which the places of errors refer.
    pub fn input(&self) -> &str {
        match &self.0 {
            Asked::Eval(asked)
            | Asked::Show(asked)
            | Asked::Explain(asked)
            | Asked::Thermograph(asked)
            | Asked::Draw(asked) => &asked.input,
            _ => "",
        }
    }
}
