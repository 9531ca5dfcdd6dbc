//! The engine against a plain evaluator written from the definitions.

mod games;
mod plain;
mod text;
mod values;
