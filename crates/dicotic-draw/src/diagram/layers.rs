//! Graphs in rows, by Sugiyama's method.
//!
//! `rust-sugiyama` orders each row and places its nodes. It does not say where a long link passes the rows between
//! its ends, so each link is first cut into steps of one row, through bends that are nodes with no drawing.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use dicotic_base::{Budget, Error, Result};
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use petgraph::visit::{DfsEvent, depth_first_search};
use rust_sugiyama::configure::Config;

use super::{CLEARANCE, Diagram, Link, SPACING, draw_links, rise};
use crate::{Bounds, Drawing, Point};

/// These limits, on nodes with bends and on steps, keep the layout to a few seconds.
const MOST_PLACES: usize = 4_000;
const MOST_STEPS: usize = 8_000;
/// Neighbours are swapped to undo crossings only in a graph of up to so many steps, since that is slow.
const FEW_STEPS: usize = 600;
/// How far a loop reaches from the side of its node.
const LOOP: f64 = 24.0;
/// The library recurses through all the nodes.
const STACK: usize = 16 << 20;

/// The nodes and then the bends, each in its row.
struct Rows {
    rows: Vec<usize>,
    across: Vec<f64>,
    widths: Vec<f64>,
    /// The places of each link from the top down. A loop has one.
    routes: Vec<Vec<usize>>,
}

impl Diagram {
    /// The ends of each link from the top down. Those that would close a cycle are turned round.
    fn downward(&self) -> Vec<[usize; 2]> {
        let mut graph =
            DiGraph::<(), ()>::from_edges(self.links.iter().map(|link| (link.from as u32, link.to as u32)));
        graph.retain_edges(|graph, edge| graph.edge_endpoints(edge).is_some_and(|(from, to)| from != to));
        let mut turned = std::collections::HashSet::new();
        depth_first_search(&graph, graph.node_indices(), |event| {
            if let DfsEvent::BackEdge(from, to) = event {
                turned.insert([from.index(), to.index()]);
            }
        });
        let ends = self.links.iter().map(|link| [link.from, link.to]);
        ends.map(|[from, to]| if turned.contains(&[from, to]) { [to, from] } else { [from, to] }).collect()
    }

    /// Each node goes in the highest row that is below all that lead to it, but one that nothing leads to sinks to
    /// just above what it leads to.
    fn ranks(&self, ends: &[[usize; 2]]) -> Vec<usize> {
        let edges = ends.iter().filter(|[a, b]| a != b).map(|&[a, b]| (a as u32, b as u32));
        let graph = DiGraph::<(), ()>::from_edges(edges);
        let order = toposort(&graph, None).expect("no cycle is left");
        let mut ranks = vec![0; self.nodes.len()];
        for &node in &order {
            graph
                .neighbors(node)
                .for_each(|next| ranks[next.index()] = ranks[next.index()].max(ranks[node.index()] + 1));
        }
        for node in graph.externals(petgraph::Incoming) {
            ranks[node.index()] =
                graph.neighbors(node).map(|next| ranks[next.index()] - 1).min().unwrap_or(0);
        }
        ranks
    }

    /// Refuses a graph that is too large to lay out in rows.
    pub fn admit_as_graph(&self) -> Result<()> {
        self.ranked().map(drop)
    }

    /// The ends of each link from the top down, and the row of each node.
    fn ranked(&self) -> Result<(Vec<[usize; 2]>, Vec<usize>)> {
        let ends = stacker::grow(STACK, || self.downward());
        let rows = self.ranks(&ends);
        let lengths = || ends.iter().map(|&[top, foot]| rows[foot] - rows[top]);
        let places = self.nodes.len() + lengths().map(|length| length.saturating_sub(1)).sum::<usize>();
        let steps: usize = lengths().sum();
        if places > MOST_PLACES || steps > MOST_STEPS {
            return Err(Error::limit(format!(
                "this graph has {places} nodes and bends and {steps} lines from row to row, where {MOST_PLACES} and \
                 {MOST_STEPS} would fit"
            )));
        }
        Ok((ends, rows))
    }

    fn in_rows(&self, boxes: &[Bounds], budget: &Budget) -> Result<Rows> {
        let (ends, mut rows) = self.ranked()?;
        let mut widths: Vec<f64> = boxes.iter().map(|own| own.width()).collect();
        let mut routes = Vec::new();
        for [top, foot] in ends {
            let mut route = vec![top];
            if top == foot {
                widths[top] = boxes[top].width() + 2.0 * LOOP;
            } else {
                for row in rows[top] + 1..rows[foot] {
                    route.push(rows.len());
                    rows.push(row);
                    widths.push(0.0);
                }
                route.push(foot);
            }
            routes.push(route);
        }
        let places: Vec<_> = (0..).zip(widths.iter().map(|&width| (width, 1.0))).collect();
        let mut steps: Vec<_> = routes
            .iter()
            .flat_map(|route| route.windows(2))
            .map(|pair| (pair[0] as u32, pair[1] as u32))
            .collect();
        let mut seen = std::collections::HashSet::new();
        steps.retain(|&step| seen.insert(step));
        let config =
            Config { vertex_spacing: SPACING, transpose: steps.len() <= FEW_STEPS, ..Config::default() };
        let pieces =
            watched(budget, move || rust_sugiyama::from_vertices_and_edges(&places, &steps, &config))?;

        let mut across = vec![0.0; rows.len()];
        let mut left = 0.0;
        for (piece, ..) in pieces {
            let reach = |side: f64| {
                piece.iter().map(|&(place, (x, _))| side * x + widths[place] / 2.0).fold(f64::MIN, f64::max)
            };
            piece.iter().for_each(|&(place, (x, _))| across[place] = left + reach(-1.0) + x);
            left += reach(-1.0) + reach(1.0) + SPACING;
        }
        Ok(Rows { rows, across, widths, routes })
    }

    /// The graph in rows, with links that run down the page. If it has a cycle, all of them get arrowheads.
    ///
    /// # Errors
    /// A limit error past 4,000 nodes and bends.
    pub fn into_graph(self, budget: &Budget) -> Result<Drawing> {
        let boxes = self.boxes();
        let mut rows = self.in_rows(&boxes, budget)?;
        // Of the layout and its mirror image, take the one in which more of Left's moves go to the left.
        let leftward = |link: &Link| {
            Some(link.owner?.signed(rows.across[link.from] - rows.across[link.to]).clamp(-1.0, 1.0))
        };
        if self.links.iter().filter_map(leftward).sum::<f64>() < 0.0 {
            rows.across.iter_mut().for_each(|x| *x = -*x);
        }
        Ok(self.draw(&boxes, &rows))
    }

    /// The same with each row centred and evenly spaced, as the books draw an order that has a top and a bottom.
    pub(super) fn into_lattice(self, budget: &Budget) -> Result<Drawing> {
        let boxes = self.boxes();
        let mut rows = self.in_rows(&boxes, budget)?;
        let mut order: Vec<usize> = (0..rows.rows.len()).collect();
        order.sort_by(|&a, &b| {
            rows.rows[a].cmp(&rows.rows[b]).then(rows.across[a].total_cmp(&rows.across[b]))
        });
        let widest = rows.widths.iter().copied().fold(0.0, f64::max);
        // With long labels, even spacing would be mostly empty.
        let least = widest.min(70.0);
        let room = |place: usize| if place < boxes.len() { rows.widths[place].max(least) } else { least / 3.0 } + SPACING;
        for row in order.chunk_by(|&a, &b| rows.rows[a] == rows.rows[b]) {
            let mut left = -row.iter().map(|&place| room(place)).sum::<f64>() / 2.0;
            for &place in row {
                rows.across[place] = left + room(place) / 2.0;
                left += room(place);
            }
        }
        Ok(self.draw(&boxes, &rows))
    }

    fn draw(self, boxes: &[Bounds], Rows { rows, across, routes, .. }: &Rows) -> Drawing {
        let count = rows.iter().max().map_or(0, |last| last + 1);
        let mut heights = vec![0.0f64; count];
        boxes.iter().zip(rows).for_each(|(own, &row)| heights[row] = heights[row].max(own.height()));
        let is_upward = |link: &Link, route: &[usize]| route.len() == 1 || route[0] != link.from;
        let has_arrows = self.links.iter().zip(routes).any(|(link, route)| is_upward(link, route));
        let least_rise: f64 =
            if has_arrows || self.links.iter().any(|link| link.mark.is_some()) { 44.0 } else { 0.0 };
        let mut rises = vec![least_rise; count];
        for step in routes.iter().flat_map(|route| route.windows(2)) {
            rises[rows[step[0]]] = rise((across[step[0]] - across[step[1]]).abs()).max(rises[rows[step[0]]]);
        }
        let mut middles = vec![0.0];
        for row in 1..count {
            middles.push(middles[row - 1] - (heights[row - 1] + heights[row]) / 2.0 - rises[row - 1]);
        }
        let centre = |place: usize| (across[place], middles[rows[place]]);

        let mut drawing = Drawing::new(self.title);
        let mut lines = Vec::new();
        for (link, route) in self.links.iter().zip(routes) {
            let side = link.owner.map_or(0.0, |player| player.pick(-1.0, 1.0));
            let [top, .., foot] = route[..] else {
                draw_loop(&mut drawing, link, centre(link.from), boxes[link.from], side);
                continue;
            };
            // Links between the same two nodes each have a lane.
            let lane = side * if is_upward(link, route) { 10.0 } else { 3.5 };
            let end = |node: usize, next: usize, way: f64| {
                let most = boxes[node].width() / 2.0;
                let (x, y) = centre(node);
                let toward = ((across[next] - x) / 8.0).clamp(-most, most);
                (x + lane + toward, y + way * (boxes[node].height() / 2.0 + CLEARANCE))
            };
            let mut points = vec![end(top, route[1], -1.0)];
            for &bend in &route[1..route.len() - 1] {
                let (x, y) = centre(bend);
                points.extend([1.0, -1.0].map(|way| (x, y + way * heights[rows[bend]] / 2.0)));
            }
            points.push(end(foot, route[route.len() - 2], 1.0));
            if is_upward(link, route) {
                points.reverse();
            }
            lines.push((*link, points));
        }
        draw_links(&mut drawing, &lines, has_arrows);
        self.nodes.into_iter().enumerate().for_each(|(node, own)| drawing.add_centred(own, centre(node)));
        drawing
    }
}

/// The library knows no budget, so it runs on a thread of its own, which is left to finish if the budget runs out.
fn watched<T: Send + 'static>(budget: &Budget, layout: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    budget.poll()?;
    if cfg!(target_family = "wasm") {
        return Ok(layout());
    }
    let (sender, receiver) = channel();
    std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || drop(sender.send(layout())))
        .map_err(|error| Error::limit(format!("no thread can be started to lay out this graph: {error}")))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(pieces) => return Ok(pieces),
            Err(RecvTimeoutError::Timeout) => budget.poll()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::limit("this graph cannot be laid out")),
        }
    }
}

/// Left's loop is on the left of its node, and any other on the right.
fn draw_loop(drawing: &mut Drawing, link: &Link, (x, y): Point, node: Bounds, side: f64) {
    let side = if side < 0.0 { -1.0 } else { 1.0 };
    let out = |reach: f64, lift: f64| (x + side * (node.width() / 2.0 + CLEARANCE + reach), y + lift);
    let (last_bend, tip) = (out(1.2 * LOOP, -20.0), out(0.0, -3.0));
    let end = drawing.arrowhead(last_bend, tip, link.pen());
    drawing.curve([out(0.0, 3.0), out(1.2 * LOOP, 20.0), last_bend, end], link.pen());
}
