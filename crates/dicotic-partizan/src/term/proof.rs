//! The top of a long proof of who wins: a tree of solved and open positions, which a checkpoint or a shard holds.
//!
//! A position that the search does not solve within one turn is opened, and its options are solved one by one,
//! in the search's own order. The search keeps its table meanwhile, so little is done twice.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Duration;

use dicotic_base::{Budget, Error, ErrorKind, Interrupted, Outcome, Player, Result, Shard, Stored, deep};
use serde::{Deserialize, Serialize};

use super::{Prover, Term};

/// So much work is all that a crash can lose, besides the table.
const TURN: Duration = Duration::from_secs(4);

/// Whether the player to move wins a position, if that is known, and some of the positions that moves lead to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Node {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wins: Option<bool>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    moves: BTreeMap<String, Node>,
}

/// What is proved of who wins one game.
///
/// Shards divide the replies to the likeliest first move. If that move wins, one round of shards is enough.
/// Otherwise a second round, which starts from all that the first has found, divides the other first moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    game: String,
    left_starts: Node,
    right_starts: Node,
    #[serde(skip, default = "usual_turn")]
    turn: Duration,
}

fn usual_turn() -> Duration {
    TURN
}

impl Stored for Proof {
    const FORMAT: &'static str = "dicotic-proof";
    const VERSION: u32 = 1;
}

/// A position of the game, and the way there.
#[derive(Clone)]
struct Line {
    starter: Player,
    moves: Vec<String>,
    position: Term,
}

impl Line {
    fn mover(&self) -> Player {
        if self.moves.len().is_multiple_of(2) { self.starter } else { self.starter.opponent() }
    }
}

/// What a proof is worked on with.
struct Means<'a> {
    prover: &'a Prover,
    checkpoint: Option<&'a Path>,
    budget: &'a Budget,
}

impl Node {
    fn absorb(&mut self, other: &Node) -> Result<()> {
        if self.wins.zip(other.wins).is_some_and(|(own, other)| own != other) {
            return Err(Error::new(ErrorKind::File, "it contradicts what is proved already"));
        }
        self.wins = self.wins.or(other.wins);
        other
            .moves
            .iter()
            .try_for_each(|(name, node)| self.moves.entry(name.clone()).or_default().absorb(node))
    }
}

impl Means<'_> {
    /// The options, likeliest first, with one of each set that the search knows to be alike.
    fn options(&self, line: &Line) -> Result<Vec<Line>> {
        let outline = |line: &Line| {
            let search = self.prover.search(&line.position, self.budget)?;
            search.map(|search| search.outline(line.mover(), self.budget)).transpose()
        };
        let ranks = outline(line)?.map(|outline| outline.options).unwrap_or_default();
        let mut seen = HashSet::new();
        let mut options = Vec::new();
        for (name, position) in line.position.moves(line.mover(), self.budget)? {
            let option = Line { starter: line.starter, moves: [&line.moves[..], &[name]].concat(), position };
            let outline = outline(&option)?;
            if outline.as_ref().and_then(|outline| outline.key).is_none_or(|key| seen.insert(key)) {
                let digest = outline.map(|outline| outline.digest);
                let rank =
                    ranks.iter().filter(|(other, _)| Some(*other) == digest).map(|&(_, rank)| rank).max();
                options.push((Reverse(rank), option));
            }
        }
        options.sort_by_key(|(rank, _)| *rank);
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }

    /// The game with each player to start, or only with Left if a symmetry exchanges them.
    fn roots(&self, game: &Term) -> Result<Vec<Line>> {
        let search = self.prover.search(game, self.budget)?;
        let key = |player| {
            search.as_ref().map_or(Ok(None), |search| search.outline(player, self.budget).map(|own| own.key))
        };
        let left = key(Player::Left)?;
        let starters = if left.is_some() && left == key(Player::Right)? { 1 } else { 2 };
        let root = |&starter: &Player| Line { starter, moves: Vec::new(), position: game.clone() };
        Ok(Player::BOTH[..starters].iter().map(root).collect())
    }
}

impl Proof {
    /// A proof that has not begun. `game` is the text that tells its game from all others.
    pub fn new(game: &str) -> Proof {
        Proof {
            game: game.to_owned(),
            left_starts: Node::default(),
            right_starts: Node::default(),
            turn: TURN,
        }
    }

    /// Gives the search so long for a position before that is opened. The usual turn is 4 s.
    #[must_use]
    pub fn with_turn(self, turn: Duration) -> Proof {
        Proof { turn, ..self }
    }

    /// The text of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Who wins, once that is proved.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::from_first_moves(self.left_starts.wins?, self.right_starts.wins?))
    }

    /// Adds what the proof in a file has found, as a shard or a checkpoint holds it.
    ///
    /// # Errors
    /// If it is of another game, or contradicts this one.
    pub fn absorb(&mut self, path: &Path) -> Result<()> {
        let other = Proof::load(path)?;
        let result = if other.game == self.game {
            self.left_starts
                .absorb(&other.left_starts)
                .and_then(|()| self.right_starts.absorb(&other.right_starts))
        } else if other.game.contains('\n') || self.game.contains('\n') {
            Err(Error::new(ErrorKind::File, "it is about another game, or was begun with another script"))
        } else {
            Err(Error::new(ErrorKind::File, format!("it is about {}, not {}", other.game, self.game)))
        };
        result.map_err(|error| error.within(path.display()))
    }

    /// Does a shard's share of one round, or with [`Shard::WHOLE`] the whole proof. With a `checkpoint`, it
    /// resumes from that file if there is one, and saves there as it goes.
    pub fn run(
        &mut self,
        game: &Term,
        prover: &Prover,
        shard: Shard,
        checkpoint: Option<&Path>,
        budget: &Budget,
    ) -> Result<()> {
        checkpoint.filter(|path| path.exists()).map_or(Ok(()), |path| self.absorb(path))?;
        let means = Means { prover, checkpoint, budget };
        self.save_for(&means)?;
        self.deduce(game, prover, budget)?;
        for root in means.roots(game)? {
            if shard == Shard::WHOLE || prover.search(game, budget)?.is_none() {
                self.solve(&root, &means)?;
            } else if self.known(&root).is_none() {
                self.solve_share(&root, shard, &means)?;
            }
        }
        self.deduce(game, prover, budget)?;
        self.save_for(&means)
    }

    /// Draws the conclusions from what has been absorbed, with no search.
    pub fn deduce(&mut self, game: &Term, prover: &Prover, budget: &Budget) -> Result<()> {
        let means = Means { prover, checkpoint: None, budget };
        let roots = means.roots(game)?;
        roots.iter().try_for_each(|root| self.deduce_at(root, &means))?;
        if roots.len() == 1 {
            self.right_starts.wins = self.left_starts.wins;
        }
        Ok(())
    }

    fn save_for(&self, means: &Means) -> Result<()> {
        means.checkpoint.map_or(Ok(()), |path| self.save(path))
    }

    fn find(&self, line: &Line) -> Option<&Node> {
        let root = line.starter.pick(&self.left_starts, &self.right_starts);
        line.moves.iter().try_fold(root, |node, name| node.moves.get(name))
    }

    fn node(&mut self, line: &Line) -> &mut Node {
        let root = line.starter.pick(&mut self.left_starts, &mut self.right_starts);
        line.moves.iter().fold(root, |node, name| node.moves.entry(name.clone()).or_default())
    }

    fn known(&self, line: &Line) -> Option<bool> {
        self.find(line)?.wins
    }

    /// What is below a solved position is dropped, except that the first moves stay for the reader.
    fn record(&mut self, line: &Line, wins: bool) {
        let node = self.node(line);
        node.wins = Some(wins);
        if !line.moves.is_empty() {
            node.moves.clear();
        }
    }

    fn deduce_at(&mut self, line: &Line, means: &Means) -> Result<()> {
        if self.find(line).is_none_or(|node| node.wins.is_some() || node.moves.is_empty()) {
            return Ok(());
        }
        let options = means.options(line)?;
        options.iter().try_for_each(|option| self.deduce_at(option, means))?;
        if options.iter().any(|option| self.known(option) == Some(false)) {
            self.record(line, true);
        } else if options.iter().all(|option| self.known(option).is_some()) {
            self.record(line, false);
        }
        Ok(())
    }

    fn solve(&mut self, line: &Line, means: &Means) -> Result<bool> {
        if let Some(wins) = self.known(line) {
            return Ok(wins);
        }
        let is_open = self.find(line).is_some_and(|node| !node.moves.is_empty());
        let in_one_turn = if is_open { None } else { self.try_for_a_turn(line, means)? };
        let wins = in_one_turn.map_or_else(|| deep(|| self.solve_by_options(line, means)), Ok)?;
        self.record(line, wins);
        self.save_for(means).map(|()| wins)
    }

    fn try_for_a_turn(&self, line: &Line, Means { prover, budget, .. }: &Means) -> Result<Option<bool>> {
        // A game with a theory of its own would forget all that it had done.
        let Some(search) = prover.search(&line.position, budget)? else {
            return line.position.wins_first(line.mover(), budget).map(Some);
        };
        // A file can hold a tree of about 60 levels, and each level doubles the turn from half of that on.
        let turn = self.turn.saturating_mul(2u32.saturating_pow(line.moves.len().saturating_sub(28) as u32));
        match search.wins_first(line.mover(), &budget.share(turn)) {
            Err(error) if matches!(error.interruption(), Some(Interrupted::Timeout(_))) => {
                budget.poll()?;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn solve_by_options(&mut self, line: &Line, means: &Means) -> Result<bool> {
        for option in means.options(line)? {
            self.node(&option);
            self.save_for(means)?;
            if !self.solve(&option, means)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn solve_share(&mut self, root: &Line, shard: Shard, means: &Means) -> Result<()> {
        let mut parent = root.clone();
        let mut tasks = means.options(root)?;
        if let Some(likeliest) = tasks.first().filter(|first| self.known(first).is_none()) {
            parent = likeliest.clone();
            tasks = means.options(&parent)?;
        }
        if tasks.is_empty() {
            self.record(&parent, false);
        }
        for task in shard.select(tasks.iter()) {
            if !self.solve(task, means)? {
                break;
            }
        }
        Ok(())
    }
}
