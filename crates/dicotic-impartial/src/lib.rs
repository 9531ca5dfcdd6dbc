//! Impartial games. By the Sprague-Grundy theorem each equals one [`Nimber`]: the [`mex`] of the
//! nimbers of its options.
//!
//! ```
//! use dicotic_impartial::{Nimber, mex};
//!
//! assert_eq!(Nimber::from(5) + Nimber::from(6), Nimber::from(3));
//! assert_eq!(mex([0, 1, 3].map(Nimber::from)).to_string(), "*2");
//! ```

mod nimber;

pub use nimber::{Nimber, mex};
