//! The formats in which a command can answer.

use std::ops::BitOr;

use clap::ValueEnum;
use dicotic_base::{Error, Result};

use crate::flags::Format;

/// A set of values of `--format`, which a command [offers](crate::Console::offer). Sets are joined by `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formats(u16);

impl Formats {
    /// `text`, `unicode` and `braces`.
    pub const TEXT: Formats = Formats::of(&[Format::Text, Format::Unicode, Format::Braces]);
    /// `json`.
    pub const JSON: Formats = Formats::of(&[Format::Json]);
    /// Those of a value or of prose: text, JSON and `latex`.
    pub const VALUE: Formats = Formats::TEXT.and(&[Format::Json, Format::Latex]);
    /// Those of a value, with `svg` and `tikz`.
    pub const PICTURE: Formats = Formats::VALUE.and(&[Format::Svg, Format::Tikz]);
    /// Those of a value, with `markdown` and `csv`.
    pub const TABLE: Formats = Formats::VALUE.and(&[Format::Markdown, Format::Csv]);
    /// Those of a table, with `b-file`.
    pub const SEQUENCE: Formats = Formats::TABLE.and(&[Format::BFile]);

    const fn of(formats: &[Format]) -> Formats {
        Formats(0).and(formats)
    }

    const fn and(self, formats: &[Format]) -> Formats {
        match formats {
            [] => self,
            [first, rest @ ..] => Formats(self.0 | 1 << *first as u16).and(rest),
        }
    }

    fn contains(self, format: Format) -> bool {
        self.and(&[format]) == self
    }

    /// Fails unless `wanted` is in the set, and names those that are.
    pub(crate) fn require(self, wanted: Format) -> Result<()> {
        if self.contains(wanted) {
            return Ok(());
        }
        let name = |format: &Format| format.to_possible_value().unwrap_or_default().get_name().to_owned();
        let offered = Format::value_variants().iter().filter(|&&format| self.contains(format));
        let offered: Vec<String> = offered.map(name).collect();
        Err(Error::domain(format!("this command has no format {}", name(&wanted)))
            .with_help(format!("its formats are {}", offered.join(", "))))
    }
}

impl BitOr for Formats {
    type Output = Formats;
    fn bitor(self, other: Formats) -> Formats {
        Formats(self.0 | other.0)
    }
}
