//! The games that have names, and the stops.

use dicotic_base::{Budget, Error, Player, Result, deep};
use dicotic_partizan::Game;
use rustc_hash::FxHashMap;

use crate::{Graph, Loopy, Vertex};

const DEFINITIONS: [(&str, &str); 13] = [
    ("on", "{pass|}"),
    ("off", "{|pass}"),
    ("over", "{0|pass}"),
    ("under", "{pass|0}"),
    ("dud", "{pass|pass}"),
    ("hot", "{on|off}"),
    ("ono", "{on|0}"),
    ("oof", "{0|off}"),
    ("hi", "{on|oof}"),
    ("lo", "{ono|off}"),
    ("upon", "{pass|*}"),
    ("tis", "a{{|a}|}"),
    ("tisn", "a{|{a|}}"),
];

impl Loopy {
    /// `on`, `off`, `over`, `under` or `dud`; or `hot`, `ono`, `oof`, `hi`, `lo`, `upon`, `tis` or `tisn`.
    pub fn named(name: &str) -> Option<Loopy> {
        DEFINITIONS.iter().find(|known| known.0 == name)?.1.parse().ok()
    }

    /// {0 || 0 | −G}.
    pub fn tiny(&self, budget: &Budget) -> Result<Loopy> {
        let zero = [Loopy::of_game(Game::ZERO, budget)?];
        Loopy::braces(&zero, &[Loopy::braces(&zero, &[self.negative()], budget)?], budget)
    }

    /// (∗:G) − ∗. For `on` that is the sum of all the powers of up.
    pub fn upsum(&self, budget: &Budget) -> Result<Loopy> {
        let zero = [Loopy::of_game(Game::ZERO, budget)?];
        self.above(&zero, &zero, budget)?.try_add(&Loopy::of_game(Game::STAR, budget)?, budget)
    }

    /// The power of up below all others, {0 || 0 | 0, pass}.
    ///
    /// # Errors
    /// A domain error unless this game is `on`.
    pub fn uppow(&self, budget: &Budget) -> Result<Loopy> {
        match self.as_stopper(budget)? {
            Some(game) if game.is_on(0, Player::Left) => "{0||0|0,pass}".parse(),
            _ => Err(Error::domain("the only loopy power of up is uppow(on)")),
        }
    }

    /// The stopping value that best play reaches when `player` starts. The stopping values are `on`, `off`,
    /// and a number, alone or plus `over` or `under`. Each side has its own stop.
    pub fn stop(&self, player: Player, budget: &Budget) -> Result<Loopy> {
        let of_side = |side| {
            let sides = self.side(side, budget)?;
            let graph = &sides.simplest(budget)?[0];
            let mut stops = Stops { graph, values: graph.short_values(budget)?, known: FxHashMap::default() };
            Loopy::new(graph, stops.of(0, player), budget).map(|stop| stop.with_offset(self.offset))
        };
        of_side(Player::Left)?.with_offside(&of_side(Player::Right)?, budget)
    }
}

impl Graph {
    /// Whether only `player` can move, and only by passing.
    pub(crate) fn is_on(&self, vertex: Vertex, player: Player) -> bool {
        self.options(vertex, player) == [vertex] && self.options(vertex, player.opponent()).is_empty()
    }

    /// The number x, if this is x + over for Left or x + under for Right.
    pub(crate) fn beside_over(
        &self,
        vertex: Vertex,
        player: Player,
        values: &[Option<Game>],
    ) -> Option<Game> {
        let &[option] = self.options(vertex, player) else { return None };
        values[option as usize]
            .filter(|x| x.is_number() && self.options(vertex, player.opponent()) == [vertex])
    }
}

/// The stops in a canonical stopper.
struct Stops<'a> {
    graph: &'a Graph,
    values: Vec<Option<Game>>,
    known: FxHashMap<(Vertex, Player), Vertex>,
}

impl Stops<'_> {
    /// A key in the order of the stopping values, if the vertex is one.
    fn rank(&self, vertex: Vertex) -> Option<impl Ord + use<>> {
        let on = |player: Player| self.graph.is_on(vertex, player).then(|| (player.signed(1), Game::ZERO, 0));
        let over = |player: Player| {
            Some((0, self.graph.beside_over(vertex, player, &self.values)?, player.signed(1)))
        };
        let number = self.values[vertex as usize].filter(|x| x.is_number()).map(|x| (0, x, 0));
        let (infinity, x, tilt) = number
            .or_else(|| Player::BOTH.into_iter().find_map(|player| on(player).or_else(|| over(player))))?;
        Some((infinity, x.left_stop(), tilt))
    }

    fn of(&mut self, vertex: Vertex, player: Player) -> Vertex {
        if let Some(known) =
            self.rank(vertex).map(|_| vertex).or_else(|| self.known.get(&(vertex, player)).copied())
        {
            return known;
        }
        let mut stops: Vec<Vertex> = self
            .graph
            .options(vertex, player)
            .iter()
            .map(|&option| deep(|| self.of(option, player.opponent())))
            .collect();
        stops.sort_by_cached_key(|&stop| self.rank(stop));
        let best = player.orient(stops.last(), stops.first()).0;
        let best = *best.expect("a canonical stopper in which a player cannot move is an integer, on or off");
        *self.known.entry((vertex, player)).or_insert(best)
    }
}
