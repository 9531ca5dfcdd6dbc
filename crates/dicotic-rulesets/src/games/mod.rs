//! The games on grids and strips, one to a file.

use dicotic_partizan::Entry;

macro_rules! games {
    ($($game:ident,)*) => {
        $(pub(crate) mod $game;)*

        pub(crate) fn entries() -> Vec<Entry> {
            vec![$(Entry::new($game::RULES)),*]
        }
    };
}

games! {
    domineering,
    cram,
    clobber,
    amazons,
    konane,
    fission,
    toads_and_frogs,
    elephants_and_rhinos,
    ski_jumps,
    toppling_dominoes,
    nogo,
    push,
    shove,
    fox_and_geese,
}
