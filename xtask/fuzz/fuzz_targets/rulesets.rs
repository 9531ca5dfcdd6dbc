//! Boards, graphs and strips, and the moves that are typed in a match. A board reads back.

#![no_main]

use dicotic_base::Player;
use dicotic_lang::Match;
use dicotic_partizan::Position;
use dicotic_rulesets::{Board, Colouring};

// The first line is a game, the second a position, and each further one a move.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (budget, mut lines) = (fuzz::budget(), text.lines());
    let Some((game, position)) = lines.next().zip(lines.next()) else { return };
    if let Ok(rules) = game.parse()
        && let Ok(board) = Board::new(rules, position)
    {
        assert_eq!(Board::new(rules, &board.to_text()).as_ref(), Ok(&board));
        if let (Ok(outcome), Ok(value)) = (board.outcome(&budget), board.value(&budget)) {
            assert_eq!(outcome, value.outcome());
        }
    }
    if let Ok(graph) = Colouring::snort(position) {
        drop((graph.value(&budget), graph.drawing(&budget)));
    }
    if let Ok(strip) = position.parse::<dicotic_loopy::Backsliding>() {
        assert_eq!(strip.to_string().parse(), Ok(strip));
    }
    if let Ok(mut play) = Match::new(game, position, Player::Left, &budget) {
        lines.for_each(|name| drop(play.play(name, &budget)));
        drop((play.show(), play.advise(&budget), play.drawing(&budget)));
    }
});
