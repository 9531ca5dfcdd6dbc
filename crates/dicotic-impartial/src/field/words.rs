//! Nimbers as words from the lowest. Each length is a power of two.

use super::Nimber64;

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

pub(super) fn product(a: &[u64], b: &[u64]) -> Vec<u64> {
    match (a, b) {
        _ if a.len() < b.len() => product(b, a),
        (_, &[b]) => a.iter().map(|&a| (Nimber64(a) * Nimber64(b)).0).collect(),
        _ if a.len() > b.len() => a.chunks(b.len()).flat_map(|part| product(part, b)).collect(),
        _ => {
            let ((a0, a1), (b0, b1)) = (halves(a), halves(b));
            let low = product(a0, b0);
            let high = sum(product(&sum(a0.to_vec(), a1), &sum(b0.to_vec(), b1)), &low);
            [sum(low, &topped(product(a1, b1))), high].concat()
        }
    }
}

pub(super) fn inverse(a: &[u64]) -> Vec<u64> {
    if let &[word] = a {
        return vec![Nimber64(word).inverse().unwrap_or_default().0];
    }
    let conjugate = sum(a.to_vec(), halves(a).1);
    product(&conjugate, &inverse(halves(&product(a, &conjugate)).0))
}

pub(super) fn sqrt(a: &[u64]) -> Vec<u64> {
    if let &[word] = a {
        return vec![Nimber64(word).sqrt().0];
    }
    let (a0, a1) = halves(a);
    [sqrt(&sum(topped(a1.to_vec()), a0)), sqrt(a1)].concat()
}
