//! The engine against a plain evaluator written from the definitions.

mod endgames;
mod explanations;
mod games;
mod infinitesimals;
mod plain;
mod temperature;
mod text;
mod values;
