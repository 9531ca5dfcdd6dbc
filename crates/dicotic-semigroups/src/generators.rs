//! Lists of generators, as people type them.

use dicotic_base::{Budget, Error, Result};
use dicotic_notation::{Expr, ExprKind, MAX_BITS, Operator};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

/// Reads `5 7`, `5,7`, `{5, 7}`, `[5, 7]` or `<5,7>`.
pub fn read(text: &str) -> Result<Vec<BigInt>> {
    if let Ok(parsed) = dicotic_notation::parse(text)
        && let ExprKind::List(items) | ExprKind::Impartial(items) = &parsed.expr.kind
    {
        return items.iter().map(|item| integer(item).map_err(|error| error.at(item.span.clone()))).collect();
    }
    let brackets = [('{', '}'), ('[', ']'), ('<', '>'), ('⟨', '⟩'), ('(', ')')];
    let inside =
        brackets.iter().find_map(|&(open, close)| text.trim().strip_prefix(open)?.strip_suffix(close));
    let words = inside.unwrap_or(text).split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    let read_word = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let value =
            dicotic_notation::parse(word).map_err(|_| not_whole()).and_then(|word| integer(&word.expr));
        value.map_err(|error| error.at(start..start + word.len()))
    };
    words.filter(|word| !word.is_empty()).map(read_word).collect()
}

fn not_whole() -> Error {
    Error::syntax("a generator must be a whole number").with_help("write 5 7, or 5,7, or {5, 7}, or <5,7>")
}

fn integer(expr: &Expr) -> Result<BigInt> {
    let operands = |a, b| dicotic_base::deep(|| Ok::<_, Error>((integer(a)?, integer(b)?)));
    match &expr.kind {
        ExprKind::Integer(n) => Ok(n.clone()),
        ExprKind::Negative(operand) => dicotic_base::deep(|| Ok(-integer(operand)?)),
        ExprKind::Binary(Operator::Add, a, b) => operands(a, b).map(|(a, b)| a + b),
        ExprKind::Binary(Operator::Subtract, a, b) => operands(a, b).map(|(a, b)| a - b),
        ExprKind::Binary(Operator::Power, a, b) => {
            let (base, exponent) = operands(a, b)?;
            let exponent = exponent.to_u32().filter(|&n| u64::from(n) * base.bits() <= MAX_BITS);
            Ok(base.pow(exponent.ok_or_else(|| Error::limit("this exponent is negative or too large"))?))
        }
        _ => Err(not_whole()),
    }
}

/// The generators in ascending order, each once and divided by their gcd; and that gcd.
pub fn normalise(
    generators: impl IntoIterator<Item: Into<BigInt>>,
    budget: &Budget,
) -> Result<(Vec<BigUint>, BigUint)> {
    let positive = |n: BigInt| match n.is_positive() {
        true => Ok(n.into_parts().1),
        false => Err(Error::domain(format!("a generator must be positive, and {n} is not"))),
    };
    let mut generators = generators.into_iter().map(|n| positive(n.into())).collect::<Result<Vec<_>>>()?;
    generators.sort_unstable();
    generators.dedup();
    if generators.is_empty() {
        return Err(Error::domain("there must be at least one generator"));
    }
    let gcd =
        generators.iter().try_fold(BigUint::ZERO, |gcd, n| dicotic_base::integer::gcd(&gcd, n, budget))?;
    let divide = |n: BigUint| dicotic_base::integer::charge(n.bits(), budget).map(|()| n / &gcd);
    Ok((generators.into_iter().map(divide).collect::<Result<_, _>>()?, gcd))
}

pub fn joined(numbers: impl IntoIterator<Item: ToString>) -> String {
    numbers.into_iter().map(|n| n.to_string()).collect::<Vec<_>>().join(",")
}
