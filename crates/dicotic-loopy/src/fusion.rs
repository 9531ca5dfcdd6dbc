//! Fuses the vertices whose trees of play are the same, and numbers the rest by their structure alone.

use dicotic_base::{Budget, Player, Result};

use crate::graph::{Graph, Vertex};

impl Graph {
    /// Games with the same tree give the same graph. Classes are split by their options' classes until
    /// none splits.
    pub(crate) fn fused(&self, budget: &Budget) -> Result<Graph> {
        let (mut class, mut members) = (vec![0; self.size()], vec![0]);
        loop {
            budget.poll()?;
            let options = |vertex, player| {
                let mut classes: Vec<Vertex> =
                    self.options(vertex, player).iter().map(|&option| class[option as usize]).collect();
                classes.sort_unstable();
                classes.dedup();
                classes
            };
            let signature = |vertex: Vertex| {
                budget.check().map(|()| {
                    ((class[vertex as usize], Player::BOTH.map(|player| options(vertex, player))), vertex)
                })
            };
            let mut signatures = self.vertices().map(signature).collect::<Result<Vec<_>, _>>()?;
            signatures.sort_unstable();
            let groups: Vec<_> = signatures.chunk_by(|a, b| a.0 == b.0).collect();
            if groups.len() == members.len() {
                return Graph::build(class[0], budget, |&of, player| options(members[of as usize], player));
            }
            members = groups.iter().map(|group| group[0].1).collect();
            for (group, number) in groups.into_iter().zip(0..) {
                group.iter().for_each(|(_, vertex)| class[*vertex as usize] = number);
            }
        }
    }
}
