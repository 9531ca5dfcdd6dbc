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
    Hackenbush(Sketch),
    Layout(File),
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

/// A picture in which some edges may not reach the ground.
#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Sketch {
    pub edges: Vec<(u16, u16, String)>,
    pub ask: Aspect,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Moves,
    Outcome,
    Value,
    Json,
    Svg,
    Tikz,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct File {
    pub input: String,
}

#[derive(Debug, Deserialize, Serialize)]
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
    /// What can be asked.
    pub const ROUTES: &[&str] =
        &["eval", "show", "explain", "thermograph", "draw", "hackenbush", "layout", "play"];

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
