//! The functions of the language, one file to an area. They convert arguments and hold no mathematics.

mod endgames;
mod families;
mod figures;
mod games;
mod hackenbush;
mod heap_positions;
mod heaps;
mod hunts;
mod hydra;
mod infinitesimals;
mod lists;
mod loopy;
mod misere;
mod nimbers;
mod numbers;
mod own_rules;
mod plays;
pub(crate) mod rulesets;
mod semigroups;
mod surreals;
mod sylver;
mod temperature;
mod text;

use crate::Function;

type Functions = fn() -> Vec<Function>;

/// Each area's title and functions.
pub(crate) const AREAS: [(&str, Functions); 19] = [
    ("Short games", games::functions),
    ("Infinitesimals", infinitesimals::functions),
    ("Temperature", temperature::functions),
    ("Hackenbush", hackenbush::functions),
    ("Rulesets", rulesets::functions),
    ("Endgames", endgames::functions),
    ("Loopy games", loopy::functions),
    ("Nimbers", nimbers::functions),
    ("Heap games", heaps::functions),
    ("Misère play", misere::functions),
    ("Surreal numbers", surreals::functions),
    ("The hydra", hydra::functions),
    ("Numerical semigroups", semigroups::functions),
    ("Sylver Coinage", sylver::functions),
    ("Figures", figures::functions),
    ("Families", families::functions),
    ("Numbers", numbers::functions),
    ("Lists", lists::functions),
    ("Text", text::functions),
];
