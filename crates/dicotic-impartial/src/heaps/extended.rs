//! Codes with hexadecimal digits or a repeating tail, and their values.

use std::fmt;

use dicotic_base::{Budget, Error, Interrupted, Result};

use super::sparse_space::{MAX_VALUE, TOO_LARGE};

/// Digit k is about taking k beans. Its bit 2^j allows that to leave j heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Code {
    /// From the one before the point.
    digits: Vec<u8>,
    /// Those that then repeat for ever, if any.
    tail: Vec<u8>,
}

/// The ways to make `parts` heaps of so many beans, none empty, each in ascending order after some zeros.
fn partitions(beans: usize, parts: usize) -> impl Iterator<Item = [usize; 3]> {
    let least = if parts == 3 { 1..=beans / 3 } else { 0..=0 };
    let ways = least.flat_map(move |a| {
        let middle = if parts >= 2 { a.max(1)..=(beans - a) / 2 } else { 0..=0 };
        middle.map(move |b| [a, b, beans - a - b])
    });
    ways.filter(move |_| (parts == 0) == (beans == 0))
}

impl Code {
    /// The digit `before` the point, if any, and those `after` it, which stand at `start` in the text.
    pub(super) fn read(before: &str, after: &str, start: usize) -> Result<Code> {
        let digits = |text: &str, start: usize| {
            let digit = |(at, c): (usize, char)| {
                c.to_digit(16).map(|digit| digit as u8).ok_or_else(|| {
                    Error::syntax(format!("{c:?} is not an octal or hexadecimal digit"))
                        .at(start + at..start + at + c.len_utf8())
                })
            };
            text.char_indices().map(digit).collect::<Result<Vec<u8>>>()
        };
        let (head, tail) = match after.split_once('(') {
            None => (after, ""),
            Some((head, rest)) => {
                let tail = rest.strip_suffix(')').filter(|tail| !tail.is_empty());
                let misplaced = Error::syntax("the digits that repeat come last, in brackets, as in 0.1(07)");
                (head, tail.ok_or(misplaced.at(start + head.len()..start + after.len()))?)
            }
        };
        let mut code = Code {
            digits: [vec![u8::from_str_radix(before, 16).unwrap_or(0)], digits(head, start)?].concat(),
            tail: digits(tail, start + head.len() + 1)?,
        };
        if code.tail.iter().all(|&digit| digit == 0) {
            code.tail.clear();
        }
        Ok(code)
    }

    pub(super) fn ends(&self) -> bool {
        self.tail.is_empty()
    }

    pub(super) fn as_octal(&self) -> Option<&[u8]> {
        (self.ends() && self.most_parts() < 3).then_some(&self.digits)
    }

    pub(super) fn is_nim(&self) -> bool {
        self.digits[0] == 0
            && !self.ends()
            && self.digits[1..].iter().chain(&self.tail).all(|&digit| digit == 3)
    }

    pub(super) fn most_parts(&self) -> usize {
        self.digits.iter().chain(&self.tail).fold(2u8, |all, digit| all | digit).ilog2() as usize
    }

    /// The digits after the point, with the tail once.
    pub(super) fn written_length(&self) -> usize {
        self.digits.len() - 1 + self.tail.len()
    }

    /// For each kind of move in a heap, the beans that it leaves and the number of heaps that they make.
    fn kinds_of_move(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let digits = self.digits.iter().chain(self.tail.iter().cycle()).zip((0..=heap).rev());
        digits.flat_map(|(digit, rest)| {
            (0..4).filter(move |parts| digit >> parts & 1 == 1).map(move |parts| (rest, parts))
        })
    }

    pub(super) fn remainders(&self, heap: usize) -> impl Iterator<Item = [usize; 3]> {
        self.kinds_of_move(heap).filter(move |_| heap > 0).flat_map(|(rest, parts)| partitions(rest, parts))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |digits: &[u8]| String::from_iter(digits.iter().map(|digit| format!("{digit:X}")));
        write!(f, "{:X}.{}", self.digits[0], text(&self.digits[1..]))?;
        if self.ends() { Ok(()) } else { write!(f, "({})", text(&self.tail)) }
    }
}

/// For each number of beans, the different values of the ways to make two heaps of them, and three.
#[derive(Default)]
pub(super) struct Splits {
    values: [Vec<Box<[u16]>>; 2],
}

fn distinct(values: impl Iterator<Item = u16>, width: usize) -> Box<[u16]> {
    let mut is_met = vec![false; width];
    values.for_each(|value| is_met[usize::from(value)] = true);
    (0..width).filter(|&value| is_met[value]).map(|value| value as u16).collect()
}

impl Splits {
    /// The value of the heap that comes after those with these `values`.
    pub(super) fn next_value(
        &mut self,
        code: &Code,
        values: &[u16],
        budget: &Budget,
    ) -> Result<u16, Interrupted> {
        budget.poll()?;
        let heap = values.len();
        let width = (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
        let [in_two, in_three] = &mut self.values;
        for beans in in_two.len()..=heap {
            let greatest = |parts| if code.most_parts() >= parts { beans / parts } else { 0 };
            let pairs = (1..=greatest(2)).map(|least| values[least] ^ values[beans - least]);
            in_two.push(distinct(pairs, width));
            let triples = (1..=greatest(3))
                .flat_map(|least| in_two[beans - least].iter().map(move |pair| pair ^ values[least]));
            in_three.push(distinct(triples, width));
        }
        let mut is_option = vec![false; width + 1];
        for (rest, parts) in code.kinds_of_move(heap) {
            let options: &[u16] = match (rest, parts) {
                (0, 0) => &[0],
                (0, _) | (_, 0) => &[],
                (_, 1) => &values[rest..=rest],
                _ => &self.values[parts - 2][rest],
            };
            options.iter().for_each(|&option| is_option[usize::from(option)] = true);
        }
        let mex = is_option.iter().take_while(|&&is_option| is_option).count();
        if mex > MAX_VALUE { Err(TOO_LARGE) } else { Ok(mex as u16) }
    }
}
