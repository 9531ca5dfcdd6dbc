//! Whatever is printed reads back.

use dicotic_base::Budget;
use dicotic_notation::{Style, parse};
use dicotic_partizan::{Form, Game};
use proptest::prelude::*;

use crate::games::{born_by, forms, game, leaf, read, seeded};

const STYLES: [Style; 4] = [Style::Ascii, Style::Unicode, Style::Latex, Style::Braces];

pub(crate) fn assert_reads_back(game: Game) {
    for style in STYLES {
        let text = game.to_text(style, &Budget::new()).unwrap();
        assert_eq!(text.parse(), Ok(game), "{text}");
        assert_eq!(parse(&text).unwrap().notes, [], "{text}");
    }
}

#[test]
fn values_print_as_the_books_write_them() {
    let spellings = "^[2]* +-1 tiny(2) {3||2|1} 3/4v[3]* -1^<3> v<2>* 1Miny(1/2) +-{2|1} +-(*,^) 2+*3 1+^3*2 1/2v3*2 \
                     2^^ tiny({3|1}) {4|2} +-(1+*2) 10^*3 {2^|-1}";
    for text in spellings.split(' ') {
        assert_eq!(read(text).to_string(), text);
        assert_reads_back(read(text));
    }
}

#[test]
fn other_fractions_may_be_options_of_a_number_only() {
    assert_eq!(read("{0|1/3}"), read("1/4"));
    assert!("{1/3|0}".parse::<Game>().is_err());
}

#[test]
fn day_three_reads_back() {
    born_by(3).into_iter().for_each(assert_reads_back);
}

#[test]
fn a_large_value_names_its_shared_parts() {
    let sum: Game = (1..=14).map(|n| read(&format!("+-{n}"))).sum();
    assert!(sum.to_string().starts_with("let g1 = ") && sum.to_string().len() < 10_000);
    assert_eq!(sum.to_braces(10_000, &Budget::new()), Ok(None));
    assert_reads_back(sum);
}

#[test]
fn a_value_deeper_than_the_parser_nests_reads_back() {
    let deep = (0..60_000).fold(read("+-1"), |game, _| Game::from_options([read("5")], [game]));
    assert_eq!(deep.to_string().parse(), Ok(deep));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn random_games_read_back(g in game()) {
        assert_reads_back(g);
        prop_assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&g).unwrap()).unwrap(), g);
    }

    #[test]
    fn random_forms_read_back_as_the_same_form(form in forms(leaf(), 3, 0)) {
        for style in STYLES {
            prop_assert_eq!(form.to_text(style, &Budget::new()).unwrap().parse::<Form>(), Ok(form));
        }
    }
}
