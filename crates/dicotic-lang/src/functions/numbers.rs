//! Arithmetic.

use dicotic_base::{Budget, Error, Result, Truth, integer};
use dicotic_notation::Operator;
use dicotic_surreal::{Rational, Surreal};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};

use super::infinitesimals::UPPOW;
use crate::operators::floor;
use crate::registry::{Operand, Type};
use crate::value::Value;
use crate::{Call, Function, operators};

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("mul", "The product of two numbers, or of an integer and a game.")
            .for_example("mul(3, ^)", "^3")
            .takes(["x", "y"], |call, (Operand(x), Operand(y))| operate(Operator::Multiply, &x, &y, call)),
        Function::new("div", "The quotient of two numbers.").for_example("div(2, 6)", "1/3").takes(
            ["x", "y"],
            |call, (Operand(x), Operand(y))| {
                let quotient = operate(Operator::Divide, &x, &y, call)?;
                if [&x, &y, &quotient.0].map(|n| Type::Integer.is_of(n)) == [true, true, false] {
                    call.note(0, "this quotient is exact, where CGSuite rounds it; floor(x/y) rounds down");
                }
                Ok(quotient)
            },
        ),
        Function::new("modulo", "x mod y: the remainder from 0 up. x % y has the sign of y.")
            .also_called(&["mod"])
            .for_example("modulo(-7, 3)", "2")
            .takes(["x", "y"], |call, (Operand(x), Operand(y))| operate(Operator::Modulo, &x, &y, call)),
        Function::new(
            "pow",
            "A number to a rational power, or omega to any. For ^ it is uppow(n), and for v the \
             negative of that.",
        )
        .for_example("pow(2, -3)", "1/8")
        .takes(["x", "n"], |call, (Operand(x), Operand(n))| {
            UPPOW.signed(&x, &n, call)?.map_or_else(|| operate(Operator::Power, &x, &n, call), Ok)
        }),
        Function::new("abs", "The absolute value of a number.")
            .also_called(&["abs_int", "absolute_value"])
            .for_example("abs(-3/4)", "3/4")
            .takes(["x"], |_, x: Surreal| Ok(if x.sign().is_lt() { -x } else { x })),
        Function::new("sign", "1, 0 or -1, as a number is positive, zero or negative.")
            .for_example("sign(-5/8)", "-1")
            .takes(["x"], |_, x: Surreal| Ok(x.sign() as i64)),
        Function::new("reciprocal", "1/x.")
            .for_example("reciprocal(3/4)", "4/3")
            .takes(["x"], |call, x: Surreal| Surreal::from(1).try_div(&x, call.budget)),
        Function::new("floor", "The greatest integer that is at most a fraction.")
            .for_example("floor(-7/2)", "-4")
            .takes(["x"], |_, x: Rational| Ok(floor(&x))),
        Function::new("ceil", "The least integer that is at least a fraction.")
            .also_called(&["ceiling"])
            .for_example("ceil(7/2)", "4")
            .takes(["x"], |_, x: Rational| Ok(-floor(&-&x))),
        Function::new("numerator", "The numerator of a fraction in lowest terms, with its sign.")
            .for_example("numerator(-6/8)", "-3")
            .takes(["x"], |_, x: Rational| Ok(x.numerator().clone())),
        Function::new("denominator", "The denominator of a fraction in lowest terms.")
            .for_example("denominator(-6/8)", "4")
            .takes(["x"], |_, x: Rational| Ok(x.denominator().clone())),
        Function::new("gcd", "The greatest common divisor of some integers.")
            .for_example("gcd(12, 18)", "6")
            .takes(["integers"], |call, integers: Vec<BigInt>| {
                Ok(integers
                    .iter()
                    .try_fold(BigUint::ZERO, |gcd, n| integer::gcd(&gcd, n.magnitude(), call.budget))?)
            }),
        Function::new("lcm", "The least common multiple of some integers.")
            .for_example("lcm(4, 6)", "12")
            .takes(["integers"], |call, integers: Vec<BigInt>| lcm(&integers, call.budget)),
        Function::new(
            "binomial",
            "The number of ways to choose k of n things. A negative n follows the same polynomial.",
        )
        .for_example("binomial(5, 2)", "10")
        .takes(["n", "k"], |call, (n, k)| binomial(&n, k, call.budget)),
        Function::new(
            "is_prime",
            "Whether n is a prime. Above 3.3·10^24 that is unknown, unless n is shown to be composite.",
        )
        .also_called(&["is_prime_int"])
        .for_example("is_prime(2**31 - 1)", "true")
        .takes(["n"], |call, n: BigInt| {
            Ok(integer::is_prime(&n.to_biguint().unwrap_or_default(), call.budget)?)
        }),
        Function::new("isqrt", "The floor of the square root of a whole number.")
            .for_example("isqrt(99)", "9")
            .takes(["n"], |call, n: BigUint| Ok(integer::root(&n, 2, call.budget)?)),
        Function::new("lb", "The floor of the binary logarithm of a positive integer.")
            .for_example("lb(1000)", "9")
            .takes(["n"], |_, n: BigUint| {
                n.bits().checked_sub(1).ok_or_else(|| Error::domain("0 has no logarithm"))
            }),
        Function::new("is_two_power", "Whether an integer is one of 1, 2, 4, 8 and so on.")
            .for_example("is_two_power(48)", "false")
            .takes(["n"], |_, n: BigInt| Ok(n.is_positive() && n.magnitude().count_ones() == 1)),
        Function::new(
            "is_unknown",
            "Whether x is the answer unknown. A comparison with unknown is itself unknown.",
        )
        .for_example("[unknown == P, is_unknown(unknown == P)]", "[unknown,true]")
        .takes(["x"], |_, x| Ok(matches!(x, Value::Truth(Truth::Unknown)))),
    ]
}

fn operate(operator: Operator, x: &Value, y: &Value, call: &Call) -> Result<Operand> {
    operators::binary(operator, x, y, call.budget).map(Operand)
}

fn lcm(integers: &[BigInt], budget: &Budget) -> Result<BigInt> {
    let mut multiple = Rational::from(BigInt::one());
    for n in integers.iter().map(BigInt::magnitude) {
        let common = integer::gcd(multiple.numerator().magnitude(), n, budget)?.max(BigUint::one());
        multiple = multiple.try_mul(&BigInt::from(n / common).into(), budget)?;
    }
    Ok(multiple.numerator().clone())
}

fn binomial(n: &BigInt, k: BigInt, budget: &Budget) -> Result<BigInt> {
    let k = if n.is_negative() { k } else { (n - &k).min(k) };
    let mut ways = BigInt::from(u8::from(!k.is_negative()));
    let mut chosen = BigInt::zero();
    while chosen < k {
        integer::charge(ways.bits(), budget)?;
        // The product of rationals has the limit on size.
        let product = Rational::from(ways).try_mul(&(n - &chosen).into(), budget)?;
        chosen += 1;
        ways = product.numerator() / &chosen;
    }
    Ok(ways)
}
