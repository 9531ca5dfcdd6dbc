//! Writes a game by the usual names where it has them, and otherwise in braces with `pass` and labels.

use std::fmt;

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_notation::{MAX_NESTING, MAX_TEXT, Style};
use dicotic_partizan::Game;

use crate::{Graph, Loopy, Vertex};

/// Each pair of braces is two levels of the parser's nesting at most.
const MAX_DEPTH: usize = MAX_NESTING / 3;

pub(crate) struct Writer<'a> {
    graph: &'a Graph,
    pub values: Vec<Option<Game>>,
    style: Style,
    budget: &'a Budget,
    /// The text of each vertex that needs no braces of its own.
    words: Vec<Option<String>>,
    labels: Vec<Option<String>>,
    is_written: Vec<bool>,
    out: String,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        graph: &'a Graph,
        offset: Game,
        style: Style,
        budget: &'a Budget,
    ) -> Result<Writer<'a>> {
        let size = graph.size();
        let mut values = graph.short_values(budget)?;
        for value in values.iter_mut().flatten() {
            *value = value.try_add(offset, budget)?;
        }
        Ok(Writer {
            graph,
            values,
            style,
            budget,
            words: vec![None; size],
            labels: vec![None; size],
            is_written: vec![false; size],
            out: String::new(),
        })
    }

    /// `player`'s short options, if the only other is a pass, which there must be just if `passes`.
    fn short_options(&self, vertex: Vertex, player: Player, passes: bool) -> Option<Vec<Game>> {
        let options = self.graph.options(vertex, player);
        let others =
            options.iter().filter(|&&option| option != vertex).map(|&option| self.values[option as usize]);
        others.collect::<Option<Vec<_>>>().filter(|_| options.contains(&vertex) == passes)
    }

    /// The number x, and whether a star follows, if this is x plus the sum of all powers of `player`'s arrow.
    fn as_upsum(&self, vertex: Vertex, player: Player) -> Option<(Game, bool)> {
        match (
            &self.short_options(vertex, player, true)?[..],
            &self.short_options(vertex, player.opponent(), false)?[..],
        ) {
            ([], &[starred]) => Some((starred + Game::STAR, false)),
            ([x], [same]) if x == same => Some((*x, true)),
            _ => None,
        }
        .filter(|(x, _)| x.is_number())
    }

    /// The same for the power below all others.
    fn as_uppow(&self, vertex: Vertex, player: Player) -> Option<(Game, bool)> {
        let &[reply] = self.graph.options(vertex, player.opponent()) else { return None };
        let ((x, is_plain), own) =
            (self.as_upsum(reply, player.opponent())?, self.short_options(vertex, player, false)?);
        let wanted = if is_plain { vec![x] } else { vec![x, x + Game::STAR] };
        (own.len() == wanted.len() && wanted.iter().all(|option| own.contains(option)))
            .then_some((x, !is_plain))
    }

    /// The G of {0 || 0 | G} for Left, or of its mirror image for Right.
    fn as_tiny(&self, vertex: Vertex, player: Player) -> Option<Vertex> {
        let reply = |vertex| match self.graph.options(vertex, player.opponent()) {
            &[reply] if reply != vertex && self.short_options(vertex, player, false)? == [Game::ZERO] => {
                Some(reply)
            }
            _ => None,
        };
        reply(reply(vertex)?)
    }

    /// The name of the vertex, or of its negative if `sign` is Right.
    fn name(&self, vertex: Vertex, sign: Player) -> Result<Option<String>> {
        let (style, on) = (self.style, self.style.word("on"));
        let short = |x: Game| sign.signed(x).to_text(style, self.budget);
        if let Some(value) = self.values[vertex as usize] {
            return short(value)
                .map(|text| Some(if text.contains('=') { format!("({text})") } else { text }));
        }
        for player in Player::BOTH.into_iter().filter(|_| style != Style::Braces) {
            let shown = sign.orient(player, player.opponent()).0;
            let starred =
                |(x, star): (Game, bool), text: String| (x, text + if star { style.star() } else { "" });
            // A superscript "on" would not read back.
            let power = if style == Style::Unicode {
                format!("{}<on>", style.arrow(shown))
            } else {
                style.arrow_power(shown, &on)
            };
            let named = (self
                .graph
                .is_on(vertex, player)
                .then(|| (Game::ZERO, style.word(shown.orient("on", "off").0))))
            .or_else(|| {
                Some((
                    self.graph.beside_over(vertex, player, &self.values)?,
                    style.word(shown.orient("over", "under").0),
                ))
            })
            .or_else(|| Some(starred(self.as_upsum(vertex, player)?, style.arrow_sum(shown, &on))))
            .or_else(|| Some(starred(self.as_uppow(vertex, player)?, power)));
            if let Some((x, text)) = named {
                return Ok(Some(if x == Game::ZERO { text } else { format!("{}+{text}", short(x)?) }));
            }
        }
        Ok(None)
    }

    pub(crate) fn word(&self, vertex: Vertex) -> Result<Option<String>> {
        let mut word = self.name(vertex, Player::Left)?;
        for player in Player::BOTH {
            if let Some(inner) = self.as_tiny(vertex, player).filter(|_| word.is_none()) {
                let function = self.style.word(player.orient("tiny", "miny").0);
                word =
                    self.name(inner, player.opponent())?.map(|subscript| format!("{function}({subscript})"));
            }
        }
        Ok(word)
    }

    /// Labels each vertex that is met twice. So is the first if any is, since its braces are the labels' scope.
    fn label(&mut self) {
        let (mut uses, mut met, mut next) = (vec![0; self.graph.size()], vec![0], 0);
        uses[0] = 1;
        while let Some(&vertex) = met.get(next) {
            for option in self
                .graph
                .successors(vertex)
                .filter(|&option| option != vertex && self.words[option as usize].is_none())
            {
                uses[option as usize] += 1;
                met.extend((uses[option as usize] == 1).then_some(option));
            }
            next += 1;
        }
        let has_labels = uses.iter().any(|&count| count > 1);
        for (vertex, number) in
            met.into_iter().filter(|&v| uses[v as usize] > 1 || v == 0 && has_labels).zip(0u32..)
        {
            let label = char::from_u32(u32::from(b'a') + number)
                .filter(|&letter| letter < 'v')
                .map_or_else(|| format!("g{number}"), String::from);
            self.labels[vertex as usize] = Some(label);
        }
    }

    fn write(&mut self, vertex: Vertex, depth: usize) -> Result<()> {
        self.budget.check()?;
        if depth > MAX_DEPTH || self.out.len() > MAX_TEXT {
            return Err(Error::limit("this loopy game is too large to write"));
        }
        let (at, style) = (vertex as usize, self.style);
        self.out += self.words[at].as_deref().or(self.labels[at].as_deref()).unwrap_or_default();
        if self.words[at].is_some() || std::mem::replace(&mut self.is_written[at], true) {
            return Ok(());
        }
        for (player, opening) in
            Player::BOTH.into_iter().zip([style.pick("{", "{", r"\{"), style.pick("|", "|", r" \mid ")])
        {
            self.out += opening;
            let mut options = self.graph.options(vertex, player).to_vec();
            options.sort_by_key(|&option| (option == vertex, self.values[option as usize].is_none()));
            for (i, option) in options.into_iter().enumerate() {
                self.out += if i == 0 { "" } else { "," };
                match option == vertex {
                    true => self.out += &style.word("pass"),
                    false => deep(|| self.write(option, depth + 1))?,
                }
            }
        }
        self.out += style.pick("}", "}", r"\}");
        Ok(())
    }
}

/// Writes `graph` plus the number `offset`. By the translation principle, a stopper that is no number plus
/// a number has the same shape, with that number added to each of its short positions.
fn text(graph: &Graph, offset: Game, style: Style, budget: &Budget) -> Result<String> {
    let mut writer = Writer::new(graph, offset, style, budget)?;
    if let Some(short) = writer.values[0] {
        return short.to_text(style, budget);
    }
    let loopy = graph.vertices().filter(|&v| writer.values[v as usize].is_none());
    for vertex in
        loopy.flat_map(|v| graph.successors(v)).chain([0]).collect::<std::collections::BTreeSet<_>>()
    {
        writer.words[vertex as usize] = writer.word(vertex)?;
    }
    if writer.words[0].is_none() && writer.values.iter().any(Option::is_some) {
        // Braces are read back position by position, so their numbers must be within that limit.
        Graph::of_game(offset, budget)?;
    }
    writer.label();
    writer.write(0, 0).map(|()| writer.out)
}

impl Loopy {
    /// The simplest form that is found, as one stopper or as `onside & offside`. It reads back.
    ///
    /// A side for which no stopper is found is written as a graph that has that side.
    pub fn to_text(&self, style: Style, budget: &Budget) -> Result<String> {
        let [on, off] = self.simplest(budget)?;
        if self.offset != Game::ZERO && !(on.is_stopper() && off.is_stopper()) {
            return self.in_full(budget)?.to_text(style, budget);
        } else if on == off {
            return text(on, self.offset, style, budget);
        } else if on.is_on(0, Player::Left) && off.is_on(0, Player::Right) {
            return Ok(style.word("dud"));
        }
        let side = |graph| {
            text(graph, self.offset, style, budget)
                .map(|text| if text.contains('=') { format!("({text})") } else { text })
        };
        Ok(format!("{} {} {}", side(on)?, style.pick("&", "&", r"\mathbin{\&}"), side(off)?))
    }
}

impl fmt::Debug for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Style::Ascii, &Budget::new()).unwrap_or_else(|error| error.to_string()))
    }
}
