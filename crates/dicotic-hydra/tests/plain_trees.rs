//! The compressed hydra and its closed forms, against a plain tree.

use dicotic_base::{Budget, ErrorKind};
use dicotic_hydra::{Depth, Fight, Hydra, Regrowth, Strategy, Tie};

/// With each list of children in descending order, the derived order is that of the ordinals.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tree(Vec<Tree>);

impl Tree {
    fn brackets(&self) -> String {
        format!("({})", self.0.iter().map(Tree::brackets).collect::<String>())
    }

    fn depth(&self, which: Depth) -> usize {
        let depths = self.0.iter().map(|child| child.depth(which) + 1);
        if which == Depth::Deepest { depths.max() } else { depths.min() }.unwrap_or(0)
    }

    /// Says whether the head was a child of this node.
    fn chop(&mut self, strategy: Strategy, rule: Regrowth, turn: usize) -> bool {
        let depth = self.depth(strategy.depth);
        let mut places = (0..self.0.len()).filter(|&i| self.0[i].depth(strategy.depth) + 1 == depth);
        let place = if strategy.tie == Tie::Largest { places.next() } else { places.next_back() }.unwrap();
        let mut child = self.0.remove(place);
        if depth > 1 {
            if child.chop(strategy, rule, turn) {
                self.0.extend(match rule {
                    Regrowth::Copies(copies) => vec![child.clone(); copies as usize],
                    Regrowth::Heads => vec![Tree::default(); turn],
                    _ => vec![child.clone(); turn],
                });
            }
            self.0.push(child);
            self.0.sort_by(|a, b| b.cmp(a));
        }
        depth == 1
    }
}

fn trees(nodes: usize) -> Vec<Tree> {
    let grafts = |size| {
        trees(size).into_iter().flat_map(move |last| {
            trees(nodes - size).into_iter().map(move |rest| Tree([rest.0, vec![last.clone()]].concat()))
        })
    };
    if nodes == 1 {
        vec![Tree::default()]
    } else {
        (1..nodes).flat_map(grafts).filter(|tree| tree.0.is_sorted_by(|a, b| a >= b)).collect()
    }
}

fn strategies() -> impl Iterator<Item = Strategy> {
    [Depth::Deepest, Depth::Shallowest]
        .into_iter()
        .flat_map(|depth| [Tie::Smallest, Tie::Largest].map(|tie| Strategy { depth, tie }))
}

#[test]
fn each_chop_is_that_of_a_plain_tree_and_lowers_the_ordinal() {
    let budget = Budget::new();
    for (mut tree, strategy) in
        (1..=7).flat_map(trees).flat_map(|tree| strategies().map(move |strategy| (tree.clone(), strategy)))
    {
        let mut fight = Fight::new(tree.brackets().parse().unwrap(), strategy);
        for turn in 1..20 {
            if tree.0.is_empty() {
                break;
            }
            let before = fight.hydra().clone();
            assert!(
                before.heads().iter().all(
                    |head| before.chop(head, &turn.into(), &budget).unwrap().ordinal() < before.ordinal()
                )
            );
            tree.chop(strategy, Regrowth::KirbyParis, turn);
            fight.step(&budget).unwrap();
            assert_eq!(tree.brackets().parse().as_ref(), Ok(fight.hydra()));
            assert_eq!(fight.hydra().to_string().parse().as_ref(), Ok(fight.hydra()));
            assert_eq!(fight.hydra().nodes(), (tree.brackets().len() / 2).into());
        }
    }
}

#[test]
fn closed_forms_give_the_lengths_of_single_chops() {
    let budget = Budget::new();
    for (tree, strategy) in
        (1..=7).flat_map(trees).flat_map(|tree| strategies().map(move |strategy| (tree.clone(), strategy)))
    {
        let mut fight = Fight::new(tree.brackets().parse().unwrap(), strategy);
        let length = fight.clone().finish(&budget).ok().filter(|length| *length <= 1000u16.into());
        (0..1000).take_while(|_| fight.step(&budget).is_ok()).count();
        assert_eq!(
            length.as_ref(),
            fight.hydra().is_dead().then_some(fight.chops()),
            "{} {strategy:?}",
            tree.brackets()
        );
    }
}

#[test]
fn the_tamer_hydras_take_as_long_as_plain_trees() {
    const MOST: usize = 300;
    for rule in [Regrowth::Heads, Regrowth::Copies(0), Regrowth::Copies(1), Regrowth::Copies(3)] {
        for tree in (1..=6).flat_map(trees) {
            for strategy in strategies() {
                let mut fight = Fight::new(tree.brackets().parse().unwrap(), strategy).with_regrowth(rule);
                let mut plain = tree.clone();
                let mut chops = 0;
                while !plain.0.is_empty() && chops < MOST {
                    chops += 1;
                    plain.chop(strategy, rule, chops);
                }
                if plain.0.is_empty() {
                    assert_eq!(
                        fight.finish(&Budget::new()),
                        Ok(chops.into()),
                        "{} {strategy:?}",
                        tree.brackets()
                    );
                }
            }
        }
    }
    let length = |depth, rule: &str| {
        let fight = Fight::new("((((()))))".parse().unwrap(), Strategy { depth, ..Strategy::default() });
        fight.with_regrowth(rule.parse().unwrap()).finish(&Budget::new()).unwrap()
    };
    // OEIS A372101.
    assert_eq!(length(Depth::Shallowest, "heads"), 1_114_111u32.into());
    assert_eq!(length(Depth::Shallowest, "Copies 1"), 38u32.into());
}

#[test]
fn the_five_node_path() {
    let (budget, path) = (Budget::new(), "((((()))))".parse::<Hydra>().unwrap());
    let length = Fight::new(path.clone(), Strategy { tie: Tie::Largest, ..Default::default() })
        .finish(&budget)
        .unwrap()
        .to_string();
    assert!(length.len() == 13_597 && length.starts_with("265586598680") && length.ends_with("397239898221"));
    let mut fight = Fight::new(path, Strategy::default());
    assert_eq!(fight.finish(&budget).unwrap_err().kind(), ErrorKind::Limit);
    assert!(!fight.hydra().is_dead());
}

#[test]
fn faults_are_placed() {
    for (text, at) in [("(()", 0), ("())", 2), ("()()", 2), ("(()x)", 3), ("(()*)", 3)] {
        assert_eq!(text.parse::<Hydra>().unwrap_err().span(), Some(at..at + 1), "{text}");
    }
    assert_eq!(("(".repeat(9999) + &")".repeat(9999)).parse::<Hydra>().unwrap_err().kind(), ErrorKind::Limit);
}
