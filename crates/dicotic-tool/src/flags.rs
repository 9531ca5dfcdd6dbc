//! The global flags, and arguments that may start with a minus sign.

use std::ffi::OsString;
use std::ops::Deref;
use std::time::Duration;

use clap::{Args, ValueEnum};
use dicotic_draw::Look;

#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Flags {
    /// How to write answers
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Draw in black and greys, for print
    #[arg(long, global = true)]
    pub monochrome: bool,
    /// Draw with no legend
    #[arg(long, global = true)]
    pub no_legend: bool,
    /// Draw as a whole LaTeX document, which pdflatex makes into a PDF of the picture's size
    #[arg(long, global = true)]
    pub standalone: bool,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Give up on an expression after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Give up when the process holds this much, as in 500M or 4G [default: 3/4 of the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub max_memory: Option<u64>,
    /// Trace the work on standard error
    #[arg(long, global = true)]
    pub verbose: bool,
    /// Show no notes and no progress
    #[arg(long, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
}

impl Flags {
    pub(crate) fn look(&self) -> Look {
        Look::default()
            .in_monochrome(self.monochrome)
            .with_legend(!self.no_legend)
            .standalone(self.standalone)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Unicode,
    Latex,
    Braces,
    Json,
    /// For commands that draw
    Svg,
    /// For commands that draw
    Tikz,
    /// For tables
    #[value(alias = "md")]
    Markdown,
    /// For tables and sequences
    Csv,
    /// For sequences, as the OEIS takes them
    #[value(alias = "bfile")]
    BFile,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit.trim_end_matches(['B', 'I']));
    let bytes = amount
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(amount, power)| amount * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1048576.0)
        .map(|bytes| bytes as u64)
        .ok_or("expected a size of at least 1M, such as 500M or 4G")
}

/// Keeps clap from taking `-1`, `-v` or `-{1|0}` for a flag, by putting a space before it.
pub(crate) fn protect_minus(argument: OsString) -> OsString {
    match argument.to_str() {
        None | Some("-" | "--" | "-h" | "-V") => argument,
        Some(text) if !text.starts_with('-') => argument,
        Some(text)
            if text.len() > 3 && text.starts_with("--") && text[2..].starts_with(char::is_alphabetic) =>
        {
            argument
        }
        Some(text) => format!(" {text}").into(),
    }
}

/// A positional argument that may start with a minus sign, as a game may.
#[derive(Clone, Debug)]
pub struct Argument(String);

impl Argument {
    /// Several arguments as one text, with spaces between.
    pub fn join(arguments: &[Argument]) -> String {
        arguments.iter().map(|argument| &**argument).collect::<Vec<_>>().join(" ")
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Argument {
        Argument(text.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(text).to_owned())
    }
}

impl Deref for Argument {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        assert_eq!(
            ["500M", "0.5g", "2 GiB", "4096kb"].map(bytes),
            [500 << 20, 1 << 29, 2 << 30, 4 << 20].map(Ok)
        );
        assert!(["500", "5X", "-1G", ""].map(bytes).iter().all(Result::is_err));
    }
}
