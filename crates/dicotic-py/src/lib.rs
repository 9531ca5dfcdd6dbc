//! `dicotic._core`: what the Python package in `python/dicotic` calls. It converts values and runs
//! work under limits, and holds no mathematics. `_core.pyi` gives the signatures.

#![cfg(feature = "python")]

mod convert;
mod fork;
mod form;
mod language;
mod layers;
mod loopy;
mod picture;
mod quests;
mod quotient;
mod ruleset;
mod shards;
mod value;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::fork::{after_fork_in_child, after_fork_in_parent, before_fork};
    #[pymodule_export]
    use super::form::Form;
    #[pymodule_export]
    use super::language::{
        Function, apply, draw, evaluate, explain, functions, handle, holds, operate, read,
    };
    #[pymodule_export]
    use super::layers::{
        hydra, hydra_chop, hydra_figure, hydra_heads, nim_product, nim_sum, nimber, ordinal, semigroup,
        sylver_generators, sylver_solve,
    };
    #[pymodule_export]
    use super::loopy::{loopy_game, loopy_outcomes};
    #[pymodule_export]
    use super::picture::Picture;
    #[pymodule_export]
    use super::quests::{hunt, proof_merge, proof_shard, prove};
    #[pymodule_export]
    use super::quotient::Quotient;
    #[pymodule_export]
    use super::ruleset::Memo;
    #[pymodule_export]
    use super::shards::{
        census_merge, census_shard, frobenius_merge, frobenius_shard, read_answer, save, search_merge,
        search_shard, write_answer,
    };
    #[pymodule_export]
    use super::value::{Value, braces};
    #[pymodule_export]
    use super::work::count_memory_blocks;
}
