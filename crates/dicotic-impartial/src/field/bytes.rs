//! The portable product: halves down to bytes, whose products are in a table.

use std::sync::LazyLock;

pub(super) struct Bytes {
    products: Box<[[u8; 256]; 256]>,
    pub inverses: [u8; 256],
}

pub(super) static BYTES: LazyLock<Bytes> = LazyLock::new(|| {
    let mut products: Box<[[u8; 256]; 256]> = bytemuck::zeroed_box();
    for a in 1..256usize {
        // Only the rows of single bits are multiplied out. The others are sums of those.
        let rest = a & (a - 1);
        products[a] = std::array::from_fn(|b| match rest {
            0 => by_halves(a as u64, b as u64, 8, &|a, b, bits| (bits == 1).then_some(a & b)) as u8,
            _ => products[rest][b] ^ products[a ^ rest][b],
        });
    }
    let inverses =
        std::array::from_fn(|a| products[a].iter().position(|&product| product == 1).unwrap_or(0) as u8);
    Bytes { products, inverses }
});

fn by_halves(a: u64, b: u64, bits: u32, known: &impl Fn(u64, u64, u32) -> Option<u64>) -> u64 {
    known(a, b, bits).unwrap_or_else(|| step(a, b, bits / 2, |a, b| by_halves(a, b, bits / 2, known)))
}

#[inline(always)]
fn step(a: u64, b: u64, half: u32, product: impl Fn(u64, u64) -> u64) -> u64 {
    let [(a1, a0), (b1, b0)] = [a, b].map(|x| (x >> half, x & ((1 << half) - 1)));
    let low = product(a0, b0);
    (product(a0 ^ a1, b0 ^ b1) ^ low) << half | low ^ product(product(a1, b1), 1 << (half - 1))
}

impl Bytes {
    pub(super) fn product(&self, a: u64, b: u64) -> u64 {
        step(a, b, 32, |a, b| step(a, b, 16, |a, b| self.product_16(a, b)))
    }

    #[inline(always)]
    pub(super) fn product_16(&self, a: u64, b: u64) -> u64 {
        step(a, b, 8, |a, b| self.products[usize::from(a as u8)][usize::from(b as u8)].into())
    }
}
