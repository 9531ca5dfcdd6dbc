//! Does one piece of the benchmark's work with a peer library. It prints the seconds that the work
//! took, and then the answer.

mod impartial;

use std::time::Instant;

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::grid::FiniteGrid;
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::numeric::dyadic_rational_number::DyadicRationalNumber;
use cgt::numeric::nimber::Nimber;
use cgt::short::partizan::canonical_form::CanonicalForm;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((seconds, answer)) = impartial::time(&arguments[0]) {
        return println!("{seconds}\n{answer}");
    }
    let number = |i: usize| arguments[i].parse::<u8>().expect("a small number");
    let integer = CanonicalForm::new_integer;
    let started = Instant::now();
    let answer = match arguments[0].as_str() {
        "domineering" => {
            let grid: SmallBitGrid<_> =
                SmallBitGrid::filled(number(2), number(1), Default::default()).expect("a small board");
            Domineering::new(grid).canonical_form(&ParallelTranspositionTable::new())
        }
        "amazons" => arguments[1]
            .parse::<Amazons>()
            .expect("a board")
            .canonical_form(&ParallelTranspositionTable::new()),
        "toads" => arguments[1]
            .parse::<ToadsAndFrogs>()
            .expect("a strip")
            .canonical_form(&ParallelTranspositionTable::new()),
        "snort" => {
            let vertices = vec![VertexKind::Single(VertexColor::Empty); number(1).into()];
            let edges: Vec<_> = (1..vertices.len())
                .map(|index| (VertexIndex { index: index - 1 }, VertexIndex { index }))
                .collect();
            Snort::new(UndirectedGraph::from_edges(&edges, &vertices))
                .canonical_form(&ParallelTranspositionTable::new())
        }
        "switches" => (1..=i64::from(number(1)))
            .map(|n| CanonicalForm::new_from_moves(vec![integer(n)], vec![integer(-n)]))
            .fold(integer(0), |sum, switch| CanonicalForm::construct_sum(&sum, &switch)),
        "heat" => CanonicalForm::new_nimber(DyadicRationalNumber::from(0), Nimber::new(number(1).into()))
            .heat(&integer(1)),
        "temperature" => {
            let games = arguments[1..].iter().map(|text| text.parse().expect("a game"));
            let sum = games.fold(integer(0), |sum, game| CanonicalForm::construct_sum(&sum, &game));
            CanonicalForm::new_dyadic(sum.temperature())
        }
        other => panic!("unknown work {other}"),
    };
    println!("{}\n{answer}", started.elapsed().as_secs_f64());
}
