//! Multiples of up, against star.

use dicotic_partizan::Game;

fn main() {
    let up = Game::from_options([Game::ZERO], [Game::STAR]);
    for game in [up, up + up, up + up + Game::STAR] {
        println!("{game} {} *", game.compare(Game::STAR));
    }
}
