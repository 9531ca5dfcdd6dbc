//! Nimbers as words from the lowest. Each length is a power of two.

use dicotic_base::{Budget, Interrupted};

use super::Nimber64;

type Words = Result<Vec<u64>, Interrupted>;

fn halves(a: &[u64]) -> (&[u64], &[u64]) {
    a.split_at(a.len() / 2)
}

fn sum(mut a: Vec<u64>, b: &[u64]) -> Vec<u64> {
    a.iter_mut().zip(b).for_each(|(a, b)| *a ^= b);
    a
}

/// Multiplies by the highest bit of the field.
fn times_top(a: &mut [u64]) {
    if let [word] = a {
        return *word = (Nimber64(*word) * Nimber64(1 << 63)).0;
    }
    // That bit is FH, and (a₁F + a₀)FH = (a₀ + a₁)HF + a₁HH.
    let (low, high) = a.split_at_mut(a.len() / 2);
    low.iter_mut().zip(&mut *high).for_each(|(low, high)| (*low, *high) = (*high, *low ^ *high));
    times_top(high);
    times_top(low);
    times_top(low);
}

fn topped(mut a: Vec<u64>) -> Vec<u64> {
    times_top(&mut a);
    a
}

pub(super) fn product(a: &[u64], b: &[u64], budget: &Budget) -> Words {
    Ok(match (a, b) {
        _ if a.len() < b.len() => product(b, a, budget)?,
        (_, &[b]) => a.iter().map(|&a| (Nimber64(a) * Nimber64(b)).0).collect(),
        _ if a.len() > b.len() => {
            a.chunks(b.len()).map(|part| product(part, b, budget)).collect::<Result<Vec<_>, _>>()?.concat()
        }
        _ => {
            budget.check()?;
            let ((a0, a1), (b0, b1)) = (halves(a), halves(b));
            let low = product(a0, b0, budget)?;
            let high = sum(product(&sum(a0.to_vec(), a1), &sum(b0.to_vec(), b1), budget)?, &low);
            [sum(low, &topped(product(a1, b1, budget)?)), high].concat()
        }
    })
}

pub(super) fn inverse(a: &[u64], budget: &Budget) -> Words {
    if let &[word] = a {
        return Ok(vec![Nimber64(word).inverse().unwrap_or_default().0]);
    }
    let conjugate = sum(a.to_vec(), halves(a).1);
    let norm = product(a, &conjugate, budget)?;
    product(&conjugate, &inverse(halves(&norm).0, budget)?, budget)
}

pub(super) fn sqrt(a: &[u64], budget: &Budget) -> Words {
    if let &[word] = a {
        return Ok(vec![Nimber64(word).sqrt().0]);
    }
    budget.spend(a.len() as u64)?;
    let (a0, a1) = halves(a);
    Ok([sqrt(&sum(topped(a1.to_vec()), a0), budget)?, sqrt(a1, budget)?].concat())
}
