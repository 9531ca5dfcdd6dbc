//! Positions of the classic rulesets. Each is evaluated only as far as a question needs.

use dicotic_base::{Error, Player, Result};
use dicotic_partizan::Term;
use dicotic_rulesets::{Board, Cake, Colouring, Rules};

use crate::Function;
use crate::call::Call;
use crate::value::Value;

/// The most squares that a note shows.
const SHOWN: usize = 60;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        signature: "domineering(board or rows, columns?)",
        aliases: &[],
        summary: "A Domineering board: its size, or rows of . (empty) and # (blocked) split by |. Left plays vertically.",
        example: (r#"domineering("..#|..#|...")"#, "{1/2|-2}"),
        body: |call| board(Rules::Domineering, call),
    },
    Function {
        signature: "cram(board or rows, columns?)",
        aliases: &[],
        summary: "Domineering in which both players may place a domino either way.",
        example: ("cram(2, 5)", "*"),
        body: |call| board(Rules::Cram, call),
    },
    Function {
        signature: "clobber(board)",
        aliases: &[],
        summary: "Stones x and o. One moves onto an enemy next to it.",
        example: (r#"clobber("xxo")"#, "^"),
        body: |call| board(Rules::Clobber, call),
    },
    Function {
        signature: "amazons(board)",
        aliases: &[],
        summary: "Amazons x and o move like queens, then shoot arrows #.",
        example: (r#"amazons("o..x")"#, "+-1"),
        body: |call| board(Rules::Amazons, call),
    },
    Function {
        signature: "konane(board)",
        aliases: &[],
        summary: "Stones x and o capture by jumping, in a straight line.",
        example: (r#"konane(".ox.")"#, "*"),
        body: |call| board(Rules::Konane, call),
    },
    Function {
        signature: "fission(board)",
        aliases: &[],
        summary: "A stone x splits in two: vertically for Left, horizontally for Right.",
        example: (r#"fission(".x.")"#, "-1"),
        body: |call| board(Rules::Fission, call),
    },
    Function {
        signature: "toads_and_frogs(board)",
        aliases: &[],
        summary: "Left's toads T go right and Right's frogs F go left, by a step or a hop.",
        example: (r#"toads_and_frogs("T.TFF")"#, "^"),
        body: |call| board(Rules::ToadsAndFrogs, call),
    },
    Function {
        signature: "ski_jumps(board)",
        aliases: &[],
        summary: "Skiers L and l slide right, R and r left. Capitals can jump down over an opponent.",
        example: (r#"ski_jumps("L....|R....|.....")"#, "9/2"),
        body: |call| board(Rules::SkiJumps, call),
    },
    Function {
        signature: "toppling_dominoes(board)",
        aliases: &[],
        summary: "A row of dominoes: Left's l, Right's r, and e for either.",
        example: (r#"toppling_dominoes("lrl")"#, "1/2"),
        body: |call| board(Rules::TopplingDominoes, call),
    },
    Function {
        signature: "snort(graph, tints?)",
        aliases: &[],
        summary: r#"Colour a vertex, never next to the other colour. A graph is text such as ".-L(-.;-R)", or a list of edges, with [v] for a lone vertex; a tint is [vertex, "L"]."#,
        example: ("snort([[1,2],[2,3]])", "+-2"),
        body: |call| graph(Colouring::snort, call),
    },
    Function {
        signature: "col(graph, tints?)",
        aliases: &[],
        summary: "Colour a vertex, never next to your own colour. The graph is as for snort.",
        example: (r#"col(".-L")"#, "-1/2"),
        body: |call| graph(Colouring::col, call),
    },
    Function {
        signature: "cutcake(rows, columns)",
        aliases: &[],
        summary: "Cut a piece in two: Left between columns, Right between rows.",
        example: ("cutcake(8, 3)", "-3"),
        body: |call| Ok(Term::position(Cake::cutcake(call.small(0)?, call.small(1)?)?).into()),
    },
    Function {
        signature: "maundy_cake(rows, columns)",
        aliases: &[],
        summary: "Cutcake in which a cut makes any number of equal pieces.",
        example: ("maundy_cake(8, 5)", "-3"),
        body: |call| Ok(Term::position(Cake::maundy(call.small(0)?, call.small(1)?)?).into()),
    },
    Function {
        signature: "winning_moves(G, player?)",
        aliases: &[],
        summary: r#"The winning first moves of "Left" or "Right", named as on the board; or a list for each. In a game that is no position they are its canonical options."#,
        example: (r#"winning_moves(clobber("xxo"))"#, r#"[["b1-c1"],[]]"#),
        body: |call| {
            let moves = |player| call.term(0)?.winning_moves(player, call.budget);
            Ok(if call.values.len() > 1 {
                moves(call.read(1, player)?)?.into()
            } else {
                vec![moves(Player::Left)?, moves(Player::Right)?].into()
            })
        },
    },
];

fn board(rules: Rules, call: &Call) -> Result<Value> {
    let board = match call.values.len() {
        1 => {
            let board = call.read(0, |text| Board::new(rules, text.text()?))?;
            spacing(call.values[0].text()?, || board.to_text())
                .into_iter()
                .for_each(|note| call.note(0, note));
            board
        }
        _ => Board::empty(rules, call.small(0)?, call.small(1)?)?,
    };
    Ok(Term::position(board).into())
}

/// The note for a board that was typed with spaces or blank rows that could have been meant as squares.
/// Indentation, and a space on each side of a bar, could not.
pub(crate) fn spacing(typed: &str, read: impl FnOnce() -> String) -> Option<String> {
    let typed = typed.replace(" | ", "|").replace("\r\n", "\n");
    let rows: Vec<&str> = typed.split(['|', '\n', '\r']).collect();
    let first = rows.iter().position(|row| !row.trim().is_empty())?;
    let last = rows.iter().rposition(|row| !row.trim().is_empty())?;
    let indent = if typed.contains('\n') { rows[first].len() - rows[first].trim_start().len() } else { 0 };
    let is_tidy = |row: &&str| {
        row.strip_prefix(&rows[first][..indent])
            .is_some_and(|row| !row.is_empty() && !row.contains(char::is_whitespace))
    };
    if rows[first..=last].iter().all(is_tidy) {
        return None;
    }
    let mut board = read();
    if board.len() > SHOWN {
        board.replace_range(SHOWN.., "…");
    }
    Some(format!("spaces and blank rows are ignored, so the board is {board}; write . for an empty square"))
}

fn player(value: &Value) -> Result<Player> {
    let name =
        if let Value::Outcome(outcome) = value { outcome.to_string() } else { value.text()?.to_uppercase() };
    let is_named = |player: &Player| player.orient(["L", "LEFT"], ["R", "RIGHT"]).0.contains(&&*name);
    Player::BOTH.into_iter().find(is_named).ok_or_else(|| Error::domain(r#"expected "Left" or "Right""#))
}

fn graph(read: fn(&str) -> Result<Colouring>, call: &Call) -> Result<Value> {
    let name = |vertex: &Value| {
        vertex.text().map(str::to_owned).or_else(|_| vertex.integer(call.budget).map(|n| n.to_string()))
    };
    let add_pairs = |i: usize,
                     graph: Colouring,
                     noun: &str,
                     add: &dyn Fn(Colouring, &Value, &Value) -> Result<Colouring>| {
        let add = |graph, (pair, number): (&Value, u32)| match pair.list() {
            Ok([a, b]) => add(graph, a, b).map_err(|error| error.within(format!("{noun} {number}"))),
            Ok([lone]) if i == 0 => Colouring::including(graph, &name(lone)?),
            _ => Err(Error::domain(format!("{noun} {number} is not a pair"))),
        };
        call.read(i, |list| list.list()?.iter().zip(1..).try_fold(graph, add))
    };
    let mut graph = match &call.values[0] {
        Value::Text(text) => call.read(0, |_| read(text))?,
        _ => add_pairs(0, read("")?, "edge", &|graph, a, b| graph.joining(&name(a)?, &name(b)?))?,
    };
    if call.values.len() > 1 {
        graph = add_pairs(1, graph, "tint", &|graph, vertex, colour| {
            graph.touching(&name(vertex)?, player(colour)?)
        })?;
    }
    Ok(Term::position(graph).into())
}
