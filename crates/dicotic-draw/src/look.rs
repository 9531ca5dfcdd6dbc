//! How a drawing is written: in colour or for print, with its legend or without, and as a part or a whole.

use crate::{Colour, Drawing};

/// The choices that belong to the place where a drawing is shown. The default is in colour, with the legend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Look {
    pub(crate) is_monochrome: bool,
    pub(crate) is_standalone: bool,
    hides_legend: bool,
}

impl Look {
    /// In black and greys, for print.
    pub fn in_monochrome(self, is_monochrome: bool) -> Look {
        Look { is_monochrome, ..self }
    }

    /// For TikZ: as a whole document, whose page is the size of the picture.
    pub fn standalone(self, is_standalone: bool) -> Look {
        Look { is_standalone, ..self }
    }

    /// With the legend, if there is one, or without.
    pub fn with_legend(self, has_legend: bool) -> Look {
        Look { hides_legend: !has_legend, ..self }
    }

    /// What is to be written of a drawing.
    pub(crate) fn shown(self, drawing: &Drawing) -> Drawing {
        if self.hides_legend { drawing.clone().without_legend() } else { drawing.clone() }
    }
}

/// Each named colour, with its role and its grey in print, where 0 is black.
const ROLES: [(Colour, &str, u8); 10] = [
    (Colour::BLUE, "left", 0),
    (Colour::RED, "right", 70),
    (Colour::GREEN, "green", 120),
    (Colour::PURPLE, "extra", 100),
    (Colour::GOLD, "mark", 170),
    (Colour::HIGHLIGHT, "highlight", 215),
    (Colour::GROUND, "ground", 0),
    (Colour::INK, "ink", 0),
    (Colour::GREY, "guide", 190),
    (Colour::PAPER, "paper", 255),
];

impl Colour {
    pub(crate) fn role(self) -> Option<&'static str> {
        ROLES.iter().find(|role| role.0 == self).map(|role| role.1)
    }

    /// The grey that stands for it in print. That of an unnamed colour is its luma, by the weights of ITU-R BT.601.
    pub(crate) fn in_print(self) -> Colour {
        let Colour(red, green, blue) = self;
        let luma = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
        let grey = ROLES.iter().find(|role| role.0 == self).map_or(luma.round() as u8, |role| role.2);
        Colour(grey, grey, grey)
    }

    pub(crate) fn hex(self) -> String {
        format!("{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
