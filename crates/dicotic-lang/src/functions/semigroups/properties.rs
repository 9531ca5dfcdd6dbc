//! The classes of numerical semigroups.

use super::Shared;
use crate::Function;

pub(super) fn functions() -> Vec<Function> {
    vec![
        Function::new("is_symmetric", "Whether exactly one of n and F-n is an element, for each n.")
            .for_example("is_symmetric(<5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_symmetric())),
        Function::new("is_pseudo_symmetric", "Whether F is even and the semigroup is symmetric but for F/2.")
            .for_example("is_pseudo_symmetric(<3,5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_pseudo_symmetric())),
        Function::new("is_irreducible", "Whether the semigroup is symmetric or pseudo-symmetric.")
            .for_example("is_irreducible(<3,5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_irreducible())),
        Function::new("is_almost_symmetric", "Whether twice the genus is the Frobenius number plus the type.")
            .for_example("is_almost_symmetric(<4,5,6,7>)", "true")
            .takes(["generators"], |call, s: Shared| s.is_almost_symmetric(call.budget)),
        Function::new("is_med", "Whether the embedding dimension is the multiplicity, and so maximal.")
            .for_example("is_med(<3,5,7>)", "true")
            .takes(["generators"], |_, s: Shared| Ok(s.is_med())),
        Function::new("is_arf", "Whether x+y-z is an element for all elements x >= y >= z.")
            .for_example("is_arf(<3,5,7>)", "true")
            .takes(["generators"], |call, s: Shared| s.is_arf(call.budget)),
        Function::new("is_saturated", "Whether each positive element, plus the gcd of those up to it, is an element.")
            .for_example("is_saturated(<3,4>)", "false")
            .takes(["generators"], |call, s: Shared| s.is_saturated(call.budget)),
        Function::new("is_telescopic", "Whether each generator, times the factor by which it lowers the gcd of the smaller ones, is a sum of those.")
            .for_example("is_telescopic(<4,6,9>)", "true")
            .takes(["generators"], |call, s: Shared| s.is_telescopic(call.budget)),
        Function::new("is_free", "Whether the semigroup is telescopic in some order of its generators.")
            .for_example("is_free(<4,5,6>)", "true")
            .takes(["generators"], |call, s: Shared| s.is_free(call.budget)),
        Function::new("is_complete_intersection", "Whether a minimal presentation has one relation fewer than there are generators.")
            .for_example("is_complete_intersection(<3,5,7>)", "false")
            .takes(["generators"], |call, s: Shared| s.is_complete_intersection(call.budget)),
    ]
}
