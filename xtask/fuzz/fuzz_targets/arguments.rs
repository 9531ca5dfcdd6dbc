//! The layers' own small notations.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = fuzz::budget();
    if let Ok(hydra) = dicotic_hydra::Hydra::read(text, &budget) {
        assert_eq!(hydra.to_string().parse(), Ok(hydra));
    }
    if let Ok(fraction) = dicotic_surreal::ContinuedFraction::read(text, &budget) {
        drop((
            fraction.question_mark(&budget),
            fraction.to_closed_form(Default::default(), &budget),
            fraction.path(&budget),
        ));
    }
    if let Ok(game) = text.parse::<dicotic_impartial::HeapGame>() {
        drop(dicotic_impartial::Sequence::new(game).find_period(Some(200), &budget));
    }
    if let Ok(position) = text.parse::<dicotic_sylver::Position>() {
        drop(dicotic_sylver::Solver::new(&budget).solve(&position));
    }
    drop(text.parse::<dicotic_base::Shard>());
});
