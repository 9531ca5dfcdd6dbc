//! The functions of the language, one file to an area. They convert arguments and hold no mathematics.

mod contorted;
mod games;
mod hackenbush;
mod heaps;
mod hydra;
mod infinitesimals;
pub(crate) mod loopy;
mod misere;
mod nimbers;
mod numbers;
pub(crate) mod rulesets;
mod semigroups;
mod surreals;
mod sylver;
mod temperature;

use crate::Function;

/// Each area's title and functions.
pub(crate) static AREAS: &[(&str, &[Function])] = &[
    ("Short games", games::FUNCTIONS),
    ("Infinitesimals", infinitesimals::FUNCTIONS),
    ("Temperature", temperature::FUNCTIONS),
    ("Hackenbush", hackenbush::FUNCTIONS),
    ("Rulesets", rulesets::FUNCTIONS),
    ("Loopy games", loopy::FUNCTIONS),
    ("Nimbers", nimbers::FUNCTIONS),
    ("Heap games", heaps::FUNCTIONS),
    ("Misère play", misere::FUNCTIONS),
    ("Surreal numbers", surreals::FUNCTIONS),
    ("The hydra", hydra::FUNCTIONS),
    ("Numerical semigroups", semigroups::FUNCTIONS),
    ("Sylver Coinage", sylver::FUNCTIONS),
    ("Numbers and lists", numbers::FUNCTIONS),
];
