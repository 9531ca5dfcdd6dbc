//! Games with a complete theory.

mod nim;
mod turning_corners;
mod wythoff;

pub use nim::Nim;
pub use turning_corners::TurningCorners;
pub use wythoff::Wythoff;
