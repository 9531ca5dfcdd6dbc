//! The ordered field, and the ordinals.

use dicotic_base::{Budget, ErrorKind};
use dicotic_notation::Style;
use dicotic_surreal::{Ordinal, Surreal};
use proptest::prelude::*;

use crate::{config, read, sums};

fn number() -> impl Strategy<Value = Surreal> {
    let form = || sums(&["0", "1", "2", "-1", "1/2", "omega", "1/omega"], &["1", "2", "1/3", "3/2"]);
    (form(), form()).prop_map(|(a, b)| if b.sign().is_eq() { a } else { a / b })
}

fn ordinal() -> impl Strategy<Value = Ordinal> {
    let term = (prop::sample::select(&["0", "1", "2", "omega", "omega+1"][..]), 1..3u8);
    let ordinal = |terms: Vec<(&str, u8)>| {
        terms.iter().map(|(e, n)| format!("omega^({e})*{n}+")).collect::<String>() + "0"
    };
    prop::collection::vec(term, 0..3).prop_map(move |terms| ordinal(terms).parse().unwrap())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn quotients_are_an_ordered_field(a in number(), b in number(), c in sums(&["0", "1", "omega"], &["1", "2/3"])) {
        prop_assert_eq!(&(&a + &b) + &c, &a + &(&b + &c));
        prop_assert_eq!(&(&a * &b) * &c, &a * &(&c * &b));
        prop_assert_eq!(&c * &(&a + &b), &c * &a + &c * &b);
        prop_assert!(c.sign().is_eq() || &(&a * &c) / &c == a);
        prop_assert_eq!(a.cmp(&b), (&a - &b).sign());
        prop_assert_eq!((&a * &b).sign() as i8, a.sign() as i8 * b.sign() as i8);
        prop_assert_eq!((&a * &a).sqrt(&Budget::new()), Ok(a.clone().max(-&a)));
    }

    #[test]
    fn every_style_reads_back_with_no_note(a in number()) {
        for text in [Style::Ascii, Style::Unicode, Style::Latex].map(|style| a.to_text(style)) {
            prop_assert_eq!(&read(&text), &a, "{}", text);
            prop_assert!(dicotic_notation::parse(&text).unwrap().notes.is_empty(), "{}", text);
        }
    }

    #[test]
    fn ordinal_arithmetic_has_its_laws(a in ordinal(), b in ordinal(), c in ordinal()) {
        let budget = &Budget::new();
        let [add, mul, pow] = [Ordinal::ordinal_add, Ordinal::ordinal_mul, Ordinal::ordinal_pow].map(|f| move |a: &Ordinal, b: &Ordinal| f(a, b, budget).unwrap());
        prop_assert_eq!(add(&add(&a, &b), &c), add(&a, &add(&b, &c)));
        prop_assert_eq!(mul(&mul(&a, &b), &c), mul(&a, &mul(&b, &c)));
        prop_assert_eq!(mul(&a, &add(&b, &c)), add(&mul(&a, &b), &mul(&a, &c)));
        prop_assert_eq!(pow(&a, &add(&b, &c)), mul(&pow(&a, &b), &pow(&a, &c)));
        prop_assert_eq!(pow(&pow(&a, &b), &c), pow(&a, &mul(&b, &c)));
        prop_assert_eq!(add(&a, &b).cmp(&add(&a, &c)), b.cmp(&c));
    }
}

#[test]
fn what_lies_outside_the_field_is_refused() {
    for text in [
        "sqrt(2)",
        "sqrt(-1)",
        "sqrt(omega+1)",
        "sqrt(omega^omega+omega^(omega-1)+1)",
        "2**omega",
        "1/(omega-omega)",
        "omega^(1/(omega+1))",
    ] {
        assert_eq!(text.parse::<Surreal>().unwrap_err().kind(), ErrorKind::Domain, "{text}");
    }
    for text in ["(omega+1)^(10^9)", &format!("{}1", "omega^".repeat(600))] {
        assert_eq!(text.parse::<Surreal>().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_series_too_long_to_write_is_refused() {
    assert_eq!(read("1/(omega-10^900)").series(60_000, &Budget::new()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_books_spellings_are_read() {
    assert_eq!(
        ["2ω", "ω2", r"2\omega", "√(4ω²)", r"\sqrt{4\cdot\omega^{2}}"].map(read),
        ["omega*2"; 5].map(read)
    );
}
