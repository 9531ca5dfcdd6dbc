//! Where to play in a sum, and whole boards of Go.

use std::sync::Arc;
use std::time::Duration;

use dicotic_base::{Player, Result, Truth};
use dicotic_go::{Analysis, Marks, Record, Study};
use dicotic_partizan::Term;
use dicotic_partizan::endgame::{Choice, Endgame, Strategy};

use crate::registry::Unevaluated;
use crate::value::Value;
use crate::{Call, Function};

/// How long one region of a whole board may take.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new(
            "best_moves",
            "The moves that secure the best score in a sum, each as [summand, move, score]. With a ko it is one move, \
             chosen by temperature, and the score is what that secures if every ko is lost.",
        )
        .for_example(r#"best_moves(go("XXXX|O..X|XXXX") + {4|0}, "Right")"#, r#"[[2,"to 0",1]]"#)
        .takes(["G", "player"], |call, (g, player): (Term, Player)| {
            let mut endgame = Endgame::new(&g, call.budget)?;
            if endgame.has_ko() {
                call.note(0, "with a ko this move is only a heuristic, and its score holds even if every ko is lost");
            }
            Ok(Vec::from_iter(endgame.best_moves(player)?.into_iter().map(row)))
        }),
        Function::new(
            "compare_strategies",
            "For hotstrat, sentestrat and thermostrat: [strategy, summand, move, score, what that move loses against \
             perfect play, the most that is lost by keeping to the strategy].",
        )
        .for_example(r#"compare_strategies({4|0} + {6||5|-1}, "Right")[1]"#, r#"["hotstrat",1,"to 0",6,1,1]"#)
        .takes(["G", "player"], |call, (g, player): (Term, Player)| {
            let mut endgame = Endgame::new(&g, call.budget)?;
            let mut rows = Vec::new();
            for strategy in Strategy::ALL {
                let Some(trial) = endgame.trial(strategy, player)? else { break };
                let losses = [trial.loss.into(), trial.whole_loss.map_or(Truth::Unknown.into(), Value::from)];
                rows.push([&[strategy.to_string().into()][..], &row(trial.choice), &losses].concat());
            }
            Ok(rows)
        }),
        Function::new("regions", "The independent regions of a board of Go, each as a position, and then any prisoners.")
            .for_example(r#"[mean(r) for r in regions(go("X.X|XXX|O.X"))]"#, "[1,0]")
            .takes(["G"], |_, Unevaluated(g)| Ok(Vec::from_iter(g.regions().into_iter().map(Unevaluated)))),
        Function::new(
            "go_game",
            "The position of Go in an SGF text or a diagram, with its prisoners. The stones that pass Benson's test are \
             immortal, and so are the chains at the points that are listed as safe.",
        )
        .for_example(r#"go_game("(;SZ[4]AB[ba:bd]AW[da:dd])", ["B1","D1"])"#, "4")
        .takes(["text", "safe"], |call, given| {
            let study = study(call, given)?;
            study.assumptions().iter().for_each(|assumed| call.note(0, format!("it is assumed that {assumed}")));
            study.omissions().into_iter().for_each(|omission| call.note(0, omission));
            Ok(Unevaluated(Term::position(study.position().clone())))
        }),
        Function::new("go_analysis", "The figure of such a board, with each region's value and count, and the best move.")
            .for_example(
                r#"go_analysis("(;SZ[4]AB[ba:bd]AW[da:dd]PL[W])", ["B1","D1"])"#,
                r#""White is to play, and no move gains anything. With perfect play Black wins by 4.""#,
            )
            .takes(["text", "safe"], |call, given| {
                Analysis::new(study(call, given)?, Some(PATIENCE), call.budget)?.to_drawing(call.budget)
            }),
    ]
}

fn row(Choice { summand, name, score, .. }: Choice) -> Vec<Value> {
    vec![summand.into(), name.into(), score.into()]
}

fn study(call: &Call, (text, safe): (Arc<str>, Option<Vec<String>>)) -> Result<Study> {
    let mut notes = Vec::new();
    let record = call.at(0, Record::read(&text, None, &mut notes))?;
    notes.into_iter().for_each(|note| call.note(0, note));
    let mut marks = Marks::default();
    marks.safe = call.at(1, safe.iter().flatten().map(|name| name.parse()).collect())?;
    call.at(1, Study::new(record, &marks))
}
