//! Ordinal sums, built as literal trees.

use anyhow::Result;
use dicotic_base::Budget;
use dicotic_hackenbush::Picture;
use dicotic_partizan::{Form, Game, Position};

use super::{Section, cells};

const FORMS: [&str; 8] = ["0", "{*|*}", "{-1|1}", "*", "1", "-1", "^", "{1|-1}"];

pub(super) fn sections(budget: &Budget) -> Result<Vec<Section>> {
    let forms = FORMS.iter().map(|text| text.parse()).collect::<Result<Vec<Form>, _>>()?;
    let (star, one, colon) = (forms[3], forms[4], |g: Form, h: Form| g.ordinal_sum(h, budget));

    let mut zeros = Section::new(
        "`G:H` depends on the form of G, but only on the value of H. Three forms of 0 give three values of `Z:1` and two of `Z:*`, but one of `*:Z`.",
        cells!["Z", "value", "`Z:1`", "`Z:*`", "`*:Z`"],
    );
    for (name, &zero) in FORMS.iter().zip(&forms[..3]) {
        let row = cells![
            name,
            zero.value(),
            colon(zero, one)?.value(),
            colon(zero, star)?.value(),
            colon(star, zero)?.value()
        ];
        let is_new = |column: usize| zeros.rows.iter().all(|other| other[column] != row[column]);
        zeros
            .push(row[1] == "0" && row[4] == "*" && is_new(2) && is_new(3) == (zeros.rows.len() < 2), row)?;
    }

    let mut laws = Section::new(
        "`(G:H):K` is the same form as `G:(H:K)`. By the colon principle, `G:H` stands to `G:K` as H does to K. \
         H and K run over the eight forms in the first column, which makes 512 triples.",
        cells!["G", "pairs", "associative", "same relation"],
    );
    for (name, &g) in FORMS.iter().zip(&forms) {
        let (mut associative, mut alike) = (0, 0);
        for (&h, &k) in forms.iter().flat_map(|h| forms.iter().map(move |k| (h, k))) {
            associative += u32::from(colon(colon(g, h)?, k)? == colon(g, colon(h, k)?)?);
            alike +=
                u32::from(colon(g, h)?.value().compare(colon(g, k)?.value()) == h.value().compare(k.value()));
        }
        laws.push((associative, alike) == (64, 64), cells![name, 64, associative, alike])?;
    }
    Ok(vec![zeros, laws])
}

pub(super) fn stalks(budget: &Budget) -> Result<Vec<Section>> {
    let mut section = Section::new(
        "A red-blue stalk is a numeral. Each edge counts 1 or -1 until the colour first changes, and from there each counts half as much as the one below (Berlekamp's rule). \
         These are the stalks of up to 5 edges that start blue, valued as ordinal sums of their edges.",
        cells!["stalk", "value", "birthday"],
    );
    for code in 1..32u8 {
        let letters = format!("{code:b}").replace('1', "L").replace('0', "R");
        let edge = |letter| Form::from(if letter == 'L' { Game::ONE } else { -Game::ONE });
        let value = letters
            .chars()
            .try_fold(Form::from(Game::ZERO), |stalk, letter| stalk.ordinal_sum(edge(letter), budget))?
            .value();
        section.push(
            letters.parse::<Picture>()?.value(budget)? == value,
            cells![letters, value, value.birthday()],
        )?;
    }
    Ok(vec![section])
}
