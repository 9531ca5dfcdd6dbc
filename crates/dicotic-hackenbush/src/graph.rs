//! The bare graph of a picture, and its structure, in time linear in its size.

use dicotic_base::{Budget, Interrupted};
use petgraph::unionfind::UnionFind;

use crate::Colour;

pub(crate) const GROUND: u32 = 0;
/// A small graph is always split into its blocks, so that a search which stops at once still has bounds.
const STEPS_PER_POLL: u32 = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub ends: [u32; 2],
    pub colour: Colour,
}

impl Link {
    pub(crate) fn other(&self, end: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ end
    }

    pub(crate) fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }
}

/// Every link reaches the ground. Some vertices may have no link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    pub vertices: usize,
    pub links: Vec<Link>,
}

/// For each vertex, its links, as the other end and the link's index. A loop is listed once.
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    entries: Vec<(u32, u32)>,
}

impl Adjacency {
    pub(crate) fn at(&self, vertex: u32) -> &[(u32, u32)] {
        &self.entries[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// The blocks of a graph: its loops, its bridges and its largest 2-connected pieces. Each comes
/// after all that stand on it, so each part that stands on the ground is a run of blocks.
pub(crate) struct Blocks {
    /// The links, block after block.
    pub links: Vec<Link>,
    /// For each block, the vertex on which it stands, and where its links end.
    ends: Vec<(u32, u32)>,
}

impl Blocks {
    /// Each block's base vertex, and the range of its links.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, std::ops::Range<usize>)> {
        self.ends
            .iter()
            .scan(0, |start, &(base, end)| Some((base, std::mem::replace(start, end as usize)..end as usize)))
    }

    /// The links of each part that meets the others only at the ground.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[Link]> {
        let ends = self.iter().filter(|(base, _)| *base == GROUND).map(|(_, range)| range.end);
        ends.scan(0, |start, end| Some(&self.links[std::mem::replace(start, end)..end]))
    }
}

impl Graph {
    /// The graph of `links` with `base` as its ground, and for each of its vertices the old one.
    pub(crate) fn standing_on(base: u32, links: &[Link]) -> (Graph, Vec<u32>) {
        let mut old = vec![base];
        let mut new = rustc_hash::FxHashMap::from_iter([(base, GROUND)]);
        let mut renumber = |vertex: u32| {
            *new.entry(vertex).or_insert_with(|| {
                old.push(vertex);
                old.len() as u32 - 1
            })
        };
        let links = links.iter().map(|link| Link { ends: link.ends.map(&mut renumber), ..*link }).collect();
        (Graph { vertices: old.len(), links }, old)
    }

    pub(crate) fn has(&self, colour: Colour) -> bool {
        self.links.iter().any(|link| link.colour == colour)
    }

    /// Which vertices the links that pass `test` join to the ground.
    pub(crate) fn reached(&self, test: impl Fn(usize, &Link) -> bool) -> Vec<bool> {
        let mut sets = UnionFind::<u32>::new(self.vertices);
        for (_, link) in self.links.iter().enumerate().filter(|(i, link)| test(*i, link)) {
            sets.union(link.ends[0], link.ends[1]);
        }
        let labels = sets.into_labeling();
        labels.iter().map(|&label| label == labels[GROUND as usize]).collect()
    }

    pub(crate) fn adjacency(&self) -> Adjacency {
        let ends = || {
            let links = self.links.iter().zip(0..);
            links.flat_map(|(link, i)| {
                link.ends
                    .into_iter()
                    .take(2 - usize::from(link.is_loop()))
                    .map(move |end| (end, link.other(end), i))
            })
        };
        let mut starts = vec![0; self.vertices + 2];
        ends().for_each(|(end, ..)| starts[end as usize + 2] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut entries = vec![(0, 0); starts[self.vertices + 1] as usize];
        ends().for_each(|(end, other, index)| {
            entries[starts[end as usize + 1] as usize] = (other, index);
            starts[end as usize + 1] += 1;
        });
        Adjacency { starts, entries }
    }

    /// The colours along the walk from the ground that never has a choice, if it uses every link.
    /// That is so for a stalk, and for a cycle through the ground.
    pub(crate) fn as_walk(&self) -> Option<Vec<Colour>> {
        let (adjacency, mut colours) = (self.adjacency(), Vec::new());
        let mut step = adjacency.at(GROUND).first().copied();
        while let Some((vertex, index)) = step {
            colours.push(self.links[index as usize].colour);
            let links = Some(adjacency.at(vertex)).filter(|links| links.len() <= 2)?;
            step = links
                .iter()
                .copied()
                .find(|&(other, next)| vertex != GROUND && next != index && other != vertex);
        }
        (colours.len() == self.links.len()).then_some(colours)
    }

    pub(crate) fn as_stalk(&self) -> Option<Vec<Colour>> {
        let feet = self.links.iter().flat_map(|link| link.ends).filter(|&end| end == GROUND).count();
        (feet <= 1).then(|| self.as_walk()).flatten()
    }

    /// Hopcroft and Tarjan's depth-first search, with its own stack.
    pub(crate) fn blocks(&self, budget: &Budget) -> Result<Blocks, Interrupted> {
        struct Visit<'a> {
            vertex: u32,
            /// The link by which it was reached, and that link's place among the unfinished.
            entry: (u32, u32),
            /// The least depth that it and its descendants have a link to.
            low: u32,
            untried: &'a [(u32, u32)],
        }
        budget.reserve(self.links.len() as u64 * 64)?;
        let adjacency = self.adjacency();
        let mut blocks = Blocks { links: Vec::with_capacity(self.links.len()), ends: Vec::new() };
        let (mut depths, mut unfinished) = (vec![0; self.vertices], Vec::new());
        depths[GROUND as usize] = 1;
        let mut path =
            vec![Visit { vertex: GROUND, entry: (u32::MAX, 0), low: 1, untried: adjacency.at(GROUND) }];
        let mut steps = 0;
        while let (depth, Some(visit)) = (path.len() as u32, path.last_mut()) {
            steps += 1;
            if steps % STEPS_PER_POLL == 0 {
                budget.poll()?;
            }
            let mut finish = |base, links: &mut dyn Iterator<Item = u32>| {
                blocks.links.extend(links.map(|index| self.links[index as usize]));
                blocks.ends.push((base, blocks.links.len() as u32));
            };
            let Some(&(other, index)) = visit.untried.split_off_first() else {
                let (low, start) = (visit.low, visit.entry.1);
                path.pop();
                match path.last_mut() {
                    Some(parent) if low >= depth - 1 => {
                        finish(parent.vertex, &mut unfinished.drain(start as usize..));
                    }
                    Some(parent) => parent.low = parent.low.min(low),
                    None => {}
                }
                continue;
            };
            match depths[other as usize] {
                0 => {
                    depths[other as usize] = depth + 1;
                    path.push(Visit {
                        vertex: other,
                        entry: (index, unfinished.len() as u32),
                        low: depth + 1,
                        untried: adjacency.at(other),
                    });
                    unfinished.push(index);
                }
                _ if other == visit.vertex => finish(other, &mut std::iter::once(index)),
                earlier if earlier < depth && index != visit.entry.0 => {
                    visit.low = visit.low.min(earlier);
                    unfinished.push(index);
                }
                _ => {}
            }
        }
        Ok(blocks)
    }
}
