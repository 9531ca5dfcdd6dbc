//! The answers about games.

use dicotic_base::{Error, Outcome, Result};
use dicotic_tool::{Answer, Argument, Job};
use num_bigint::BigUint;
use num_traits::Zero;

use super::small;
use crate::compound::outcome;
use crate::{
    Compound, HeapGame, HeapMove, Heaps, Nim, Nimber, Play, Sequence, Solver, TurningCorners, Wythoff,
};

/// The greatest heap of Wythoff's game whose Grundy value is searched for.
const WYTHOFF_SEARCH: u32 = 100;

/// Who wins, the reason, and a line for each winning move.
fn verdict(outcome: Outcome, reason: &str, moves: Vec<String>, job: &Job) -> Answer {
    let winner = if outcome == Outcome::Previous { "previous" } else { "next" };
    let lines: String = moves.iter().map(|line| format!("\n  {line}")).collect();
    let heading = if moves.is_empty() { "" } else { "\nWinning moves:" };
    let text = format!("{outcome}: the {winner} player wins. {reason}{heading}{lines}");
    Answer::new("outcome", job.style.verbatim(&text)).with("outcome", outcome.to_string())
}

fn strings<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

pub(super) fn in_heaps(
    outcome: Outcome,
    reason: &str,
    heaps: &[BigUint],
    moves: &[HeapMove],
    job: &Job,
) -> Answer {
    let leaves = |winner: &HeapMove| {
        if winner.leaves.is_empty() { "nothing".to_owned() } else { strings(&winner.leaves).join(" and ") }
    };
    let lines = moves
        .iter()
        .map(|winner| format!("heap {}: from {} to {}", winner.heap + 1, heaps[winner.heap], leaves(winner)));
    let fields = moves
        .iter()
        .map(|winner| serde_json::json!({ "heap": winner.heap + 1, "leaves": strings(&winner.leaves) }));
    verdict(outcome, reason, lines.collect(), job).with("moves", fields.collect::<Vec<_>>())
}

pub(super) fn nim(heaps: Vec<BigUint>, play: Play, job: &Job) -> Answer {
    let nim = Nim(heaps);
    let is_reversed = play == Play::Misere && nim.0.iter().all(|heap| heap.bits() <= 1);
    let rider =
        if is_reversed { ", but no heap is above 1, so misère play reverses the outcome" } else { "" };
    let reason = format!("The nim sum is {}{rider}.", nim.value().size());
    in_heaps(nim.outcome(play), &reason, &nim.0, &nim.winning_moves(play), job)
        .with("nim_sum", nim.value().size().to_string())
}

pub(super) fn values(game: HeapGame, count: usize, job: &Job) -> Result<Answer> {
    let mut sequence = Sequence::new(game);
    if job.wants_picture() {
        return Ok(job.drawing(&sequence.plot(count, &job.budget)?));
    }
    let values = sequence.values(count, &job.budget)?;
    job.budget.reserve(if job.json { 100 * count as u64 } else { 0 })?;
    let answer = job.sequence(["heap", "value"], values.clone())?;
    Ok(if job.json { answer.with("values", values.collect::<Vec<_>>()) } else { answer })
}

pub(super) fn period(game: HeapGame, heaps: Option<usize>, job: &Job) -> Result<Answer> {
    let mut sequence = Sequence::new(game);
    let period = sequence.find_period(heaps, &job.budget)?;
    let (game, count) = (sequence.game(), sequence.computed());
    let (status, text) = match period {
        Some(period) => {
            let claim = format!("{game} has period {} from heap {}", period.length, period.preperiod);
            match period.is_proved {
                true => (
                    "proved",
                    format!(
                        "Proved: {claim}. The first {count} heaps cover the window that the periodicity theorem needs."
                    ),
                ),
                false => (
                    "conjectured",
                    format!("Conjectured, not proved: {claim}. It holds in the first {count} heaps."),
                ),
            }
        }
        None => (
            "unknown",
            format!(
                "Unknown: {game} shows no period in the first {count} heaps. To look further, use --to HEAPS."
            ),
        ),
    };
    let answer = Answer::new("period", job.style.verbatim(&text)).with("status", status).with("heaps", count);
    Ok(answer
        .with("preperiod", period.map(|period| period.preperiod))
        .with("period", period.map(|period| period.length)))
}

pub(super) fn moves(game: HeapGame, heaps: &[BigUint], most: usize, job: &Job) -> Result<Answer> {
    let mut sequence = Sequence::new(game);
    let values = heaps.iter().map(|heap| sequence.value(heap, &job.budget)).collect::<Result<Vec<_>>>()?;
    let (sum, moves) =
        (values.iter().cloned().sum::<Nimber>(), sequence.winning_moves(heaps, most + 1, &job.budget)?);
    let terms = if values.len() > 1 { format!("{} = ", strings(&values).join(" + ")) } else { String::new() };
    let more = if moves.len() > most {
        format!(" Only the first {most} winning moves are listed.")
    } else {
        String::new()
    };
    let answer = in_heaps(
        outcome(sum.is_zero()),
        &format!("The value is {terms}{sum}.{more}"),
        heaps,
        &moves[..moves.len().min(most)],
        job,
    );
    Ok(answer.with("value", sum.to_string()).with("more_moves", moves.len() > most))
}

pub(super) fn wythoff(position: Wythoff, job: &Job) -> Result<Answer> {
    let is_small = *(&position.0).max(&position.1) <= WYTHOFF_SEARCH.into();
    let value = is_small
        .then(|| Solver::new().value(&position, &job.budget))
        .transpose()?
        .map(|value| value.to_string());
    let moves: Vec<Vec<String>> =
        position.winning_moves().into_iter().map(|Wythoff(a, b)| strings(&[a, b])).collect();
    let reason = format!("The heaps are {}a Wythoff pair.", if moves.is_empty() { "" } else { "not " });
    let reason = value.iter().fold(reason, |reason, value| format!("{reason} The value is {value}."));
    let lines = moves.iter().map(|heaps| format!("to {}", heaps.join(" and "))).collect();
    Ok(verdict(position.outcome(), &reason, lines, job).with("value", value).with("moves", moves))
}

pub(super) fn corners(heads: &[Argument], job: &Job) -> Result<Answer> {
    let mut position = TurningCorners(Default::default());
    for head in heads {
        let pair = head.trim_matches(['(', ')']).split_once(',');
        let (a, b) = pair.ok_or_else(|| {
            Error::syntax(format!("{} is not a coin: write its coordinates as 2,3", &**head))
        })?;
        if !position.0.insert((small(a)?, small(b)?)) {
            return Err(Error::domain(format!("the coin {} is given twice", &**head)));
        }
    }
    let (value, winner) = (position.value(), position.winning_move(&job.budget)?);
    let corners = winner
        .map(|[(a, b), (x, y)]| [(a, b), (x, b), (a, y), (x, y)].map(|(a, b)| format!("{a},{b}")).to_vec());
    let lines =
        corners.iter().map(|corners| format!("turn {} (there may be others)", corners.join("  "))).collect();
    let reason = format!("The nim products of the coordinates add up to {value}.");
    Ok(verdict(outcome(value.is_zero()), &reason, lines, job)
        .with("value", value.to_string())
        .with("move", corners))
}

pub(super) fn compound(kind: Compound, parts: &[Argument], play: Play, job: &Job) -> Result<Answer> {
    let read = |part: &Argument| {
        let (game, heap) = part.rsplit_once(':').ok_or_else(|| {
            Error::syntax(format!("{} is not a part: write GAME:HEAP, as in kayles:7", &**part))
        })?;
        Ok((game.parse().map_err(|error: Error| error.unplaced().within(game))?, small(heap)?))
    };
    let games: Vec<(HeapGame, usize)> = parts.iter().map(read).collect::<Result<_>>()?;
    let (parts, mut solver): (Vec<_>, _) =
        (games.iter().map(|(game, heap)| Heaps::new(game, [*heap])).collect(), Solver::new());
    job.budget.begin("positions", None);
    let outcome = solver.compound_outcome(&parts, kind, play, &job.budget)?;
    if matches!(kind, Compound::Selective | Compound::ShortenedSelective) {
        let reason = match (kind, play) {
            (Compound::Selective, Play::Normal) => "The previous player wins when every part is P.",
            (Compound::Selective, Play::Misere) => {
                "With two or more live parts, the previous player wins when each is P in normal play. One live part is played by itself."
            }
            _ => "Until a part has ended, the previous player wins when every part is P.",
        };
        return Ok(verdict(outcome, reason, Vec::new(), job));
    }
    let is_suspense = kind == Compound::ContinuedConjunctive;
    let number = |part| {
        if is_suspense {
            solver.suspense(part, play, &job.budget)
        } else {
            solver.remoteness(part, play, &job.budget)
        }
    };
    let numbers = parts.iter().map(number).collect::<Result<Vec<u64>>>()?;
    let (name, good) = (
        if is_suspense { "suspense" } else { "remoteness" },
        if play == Play::Normal { "even" } else { "odd" },
    );
    let rule = format!("the {} is {good}", if is_suspense { "greatest" } else { "least" });
    let reason = format!(
        "The parts have {name} {}, and the previous player wins when {rule}.",
        strings(&numbers).join(", ")
    );
    Ok(verdict(outcome, &reason, Vec::new(), job).with(name, numbers))
}
