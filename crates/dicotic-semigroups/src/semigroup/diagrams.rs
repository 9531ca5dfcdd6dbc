//! The order of a semigroup's gaps, and the tree of all semigroups, as drawings.

use dicotic_base::{Budget, Error, Result};
use dicotic_draw::{Diagram, Drawing, Label};

use super::Semigroup;
use super::tree::{children, generators};

/// The tree has 4,107 nodes down to here.
const MOST_GENUS: u32 = 14;

impl Semigroup {
    /// The Hasse diagram of the gaps, where a ≤ b if b − a is an element. The pseudo-Frobenius numbers are its tops.
    ///
    /// # Errors
    /// A limit error past 2,000 gaps.
    pub fn draw_gaps(&self, budget: &Budget) -> Result<Drawing> {
        let count = usize::try_from(self.genus()).unwrap_or(usize::MAX);
        Diagram::admit_order(count)?;
        let gaps = self.gaps()?;
        let table = self.table()?;
        let node = |place: usize| Ok(Label::text(gaps[place].to_string()).into());
        let is_below =
            |a: usize, b: usize| Ok(gaps[b].checked_sub(gaps[a]).is_some_and(|rest| table.contains(rest)));
        Diagram::hasse(format!("The order of the gaps of {self}"), count, &node, &is_below, budget)
    }

    /// The tree of the semigroups with up to `genus` gaps, with a column for each genus. A child lacks one minimal
    /// generator that lies past the Frobenius number.
    ///
    /// # Errors
    /// A limit error past genus 14.
    pub fn draw_tree(genus: u32) -> Result<Drawing> {
        if genus > MOST_GENUS {
            return Err(Error::limit(format!(
                "this tree is too large to draw; to genus {MOST_GENUS} it would fit"
            )));
        }
        let mut diagram = Diagram::new(format!("The numerical semigroups of genus up to {genus}"));
        let mut pending = vec![(None, 0)];
        while let Some((parent, gaps)) = pending.pop() {
            let listed = Vec::from_iter(generators(gaps).map(|n| n.to_string())).join(",");
            let node =
                diagram.node(Label::math(format!("⟨{listed}⟩"), format!(r"\langle {listed} \rangle")).into());
            if let Some(parent) = parent {
                diagram.link(parent, node, None, None);
            }
            pending.extend(
                children(gaps).filter(|_| gaps.count_ones() < genus).map(|child| (Some(node), child)),
            );
        }
        Ok(diagram.into_sideways_tree())
    }
}
