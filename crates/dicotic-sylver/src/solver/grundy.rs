//! Grundy values, with the move 1 forbidden. They allow no pruning, so every oversemigroup is visited.

use dashmap::DashMap;
use dicotic_base::{Budget, Interrupted, deep};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use dicotic_semigroups::apery::Apery;

/// Keyed by Apéry sets, whose elements are small in any position that can be searched.
type Memo = DashMap<SmallVec<[u32; 8]>, u32, FxBuildHasher>;

/// Positions of lower genus are not worth a second thread.
const PARALLEL_GENUS: u64 = 24;

pub(super) fn value(position: &Apery, budget: &Budget) -> Result<u32, Interrupted> {
    let memo = Memo::default();
    budget.begin("positions", None);
    if position.genus() < PARALLEL_GENUS {
        return search(position, 0, &memo, budget);
    }
    // Each thread takes the moves in another order, and they meet in the memo.
    rayon::broadcast(|thread| search(position, thread.index(), &memo, budget)).swap_remove(0)
}

fn search(position: &Apery, thread: usize, memo: &Memo, budget: &Budget) -> Result<u32, Interrupted> {
    let genus = position.genus();
    budget.spend(1 + genus / 8)?;
    budget.reserve(genus * size_of::<u64>() as u64)?;
    let key = position.0.iter().map(|&least| least as u32).collect();
    if let Some(value) = memo.get(&key) {
        return Ok(*value);
    }
    let mut moves: Vec<u64> = position.moves().collect();
    let turn = (thread * moves.len() / rayon::current_num_threads()).min(moves.len());
    moves.rotate_left(turn);
    for x in &mut moves {
        *x = deep(|| search(&position.with(*x), thread, memo, budget))?.into();
    }
    // Each move has given way to its value.
    let mex = dicotic_base::mex(&mut moves) as u32;
    memo.insert(key, mex);
    budget.advance(1);
    Ok(mex)
}
