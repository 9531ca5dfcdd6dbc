//! The strong components of a graph.

use crate::graph::Vertex;

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// The strong components of a graph on the vertices below `size`: the greatest sets that all reach each other. Each
/// comes after all those that it reaches. This is Tarjan's method.
pub fn strong_components<I: Iterator<Item = Vertex>>(
    size: usize,
    successors: impl Fn(Vertex) -> I,
) -> Vec<Vec<Vertex>> {
    let mut components = Vec::new();
    let mut open = Vec::new();
    // For an open vertex, the least place among the open ones that it is known to reach, counted from 1.
    let mut reach = vec![UNSEEN; size];
    let mut path = Vec::new();
    for root in 0..size as Vertex {
        let mut entered = (reach[root as usize] == UNSEEN).then_some(root);
        loop {
            if let Some(vertex) = entered.take() {
                open.push(vertex);
                reach[vertex as usize] = open.len() as u32;
                path.push((vertex, open.len(), successors(vertex).peekable()));
            }
            let Some((vertex, place, unvisited)) = path.last_mut() else { break };
            let vertex = *vertex as usize;
            if let Some(next) = unvisited.next_if(|&next| reach[next as usize] != UNSEEN) {
                reach[vertex] = reach[vertex].min(reach[next as usize]);
            } else if let Some(&next) = unvisited.peek() {
                entered = Some(next);
            } else {
                if reach[vertex] as usize == *place {
                    let component = open.split_off(*place - 1);
                    component.iter().for_each(|&member| reach[member as usize] = DONE);
                    components.push(component);
                }
                path.pop();
            }
        }
    }
    components
}
