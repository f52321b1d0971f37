//! Each optimizer alone, told the truth of simple landscapes.

use super::*;
use crate::stats;
use crate::tune::feedback::Played;

const PEAK: [f64; 3] = [0.7, 0.35, 0.55];
const GENE: Gene = Gene { start: 0.5, step: 0.1, is_blind: false, grain: 0.0, arms: None };

fn all() -> [(&'static str, Box<dyn Optimizer>); 4] {
    let genes = [GENE; 3];
    [
        ("ga", Box::new(Ga::new(GaSettings::usual(3), &genes, 20, &mut seed::stream(1)))),
        ("cma", Box::new(Cma::new(Gaussian::new(&genes, false)))),
        ("ce", Box::new(CrossEntropy::new(Gaussian::new(&genes, false)))),
        ("spsa", Box::new(Spsa::new(&genes))),
    ]
}

fn distance(genome: &[f64]) -> f64 {
    genome.iter().zip(PEAK).map(|(gene, peak)| (gene - peak) * (gene - peak)).sum::<f64>().sqrt()
}

/// Runs generations of 20, and tells each one's `feedback`.
fn run(
    optimizer: &mut dyn Optimizer,
    generations: usize,
    mut feedback: impl FnMut(&[Sample]) -> Feedback,
) {
    let mut stream = seed::stream(2);
    for _ in 0..generations {
        let samples = optimizer.ask(20, &mut stream);
        optimizer.tell(&samples, &feedback(&samples), &mut stream);
    }
}

fn ranked_by(score: impl Fn(&[f64]) -> f64) -> impl Fn(&[Sample]) -> Feedback {
    move |samples| {
        let scores: Vec<f64> = samples.iter().map(|sample| score(&sample.genome)).collect();
        Feedback::of_ranks(Ranks::of(&scores))
    }
}

/// The margins of duels between players who lose this many Elo, with no luck.
fn duels(lost: impl Fn(&[f64]) -> f64) -> impl Fn(&[Sample]) -> Feedback {
    move |samples| {
        let lead = |pair: &[Sample]| lost(&pair[1].genome) - lost(&pair[0].genome);
        let margins = samples.chunks(2).map(|pair| stats::expected_score(lead(pair)) - 0.5);
        Feedback::of_margins(margins.collect())
    }
}

#[test]
fn each_climbs_a_hill_by_ranks() {
    for (name, mut optimizer) in all() {
        run(&mut *optimizer, 60, ranked_by(|genome| -distance(genome)));
        assert!(distance(&optimizer.centre()) < 0.02, "{name}: {:?}", optimizer.centre());
    }
}

#[test]
fn each_keeps_its_centre_in_bounds() {
    for (name, mut optimizer) in all() {
        run(&mut *optimizer, 100, ranked_by(|genome| genome[0].min(1.0) - genome[1].max(0.0)));
        let centre = optimizer.centre();
        assert!(
            (0.9..=1.0).contains(&centre[0]) && (0.0..0.1).contains(&centre[1]),
            "{name}: {centre:?}"
        );
    }
}

#[test]
fn each_follows_scores_where_ranks_point_the_other_way() {
    for (name, mut optimizer) in all() {
        run(&mut *optimizer, 20, |samples| {
            let genes: Vec<f64> = samples.iter().map(|sample| sample.genome[0]).collect();
            let standardised = stats::standardised(&genes);
            let scores = Scores { standardised, rate: 0.5, disputed: vec![true; 3] };
            Feedback { detail: Detail::Scores(scores), ..ranked_by(|genome| -genome[0])(samples) }
        });
        assert!(optimizer.centre()[0] > 0.7, "{name}: {:?}", optimizer.centre());
    }
}

#[test]
fn a_generation_of_ties_moves_no_gaussian_and_no_spsa() {
    for (name, mut optimizer) in all().into_iter().skip(1) {
        run(&mut *optimizer, 3, ranked_by(|_| 0.0));
        assert_eq!(optimizer.centre(), [0.5; 3], "{name}");
    }
}

#[test]
fn a_restart_widens_the_search_about_the_same_centre() {
    for (name, mut optimizer) in all() {
        run(&mut *optimizer, 60, ranked_by(|genome| -distance(genome)));
        let centre = optimizer.centre();
        optimizer.restart(&[GENE; 3], &mut seed::stream(3));
        assert_eq!(optimizer.centre(), centre, "{name}");
        assert!(optimizer.spread().iter().all(|&spread| spread > 0.06), "{name}");
    }
}

#[test]
fn cma_learns_that_one_gene_matters_far_more() {
    let mut cma = Cma::new(Gaussian::new(&[GENE; 3], false));
    run(&mut cma, 60, ranked_by(|x| -distance(&[PEAK[0] + 30.0 * (x[0] - PEAK[0]), x[1], x[2]])));
    let spread = cma.spread();
    assert!((10.0..90.0).contains(&(spread[1] / spread[0])), "{spread:?}");
}

#[test]
fn spsa_narrows_ruinous_steps_before_it_moves_and_widens_timid_ones() {
    let mut spsa = Spsa::new(&[GENE; 3]);
    run(
        &mut spsa,
        4,
        duels(|x| 1e8 * x.iter().map(|gene| (gene - 0.501) * (gene - 0.501)).sum::<f64>()),
    );
    assert_eq!((spsa.centre(), spsa.spread()), (vec![0.5; 3], vec![0.1 / 16.0; 3]));

    let mut spsa = Spsa::new(&[Gene { step: 2e-3, ..GENE }; 3]);
    run(&mut spsa, 40, duels(|genome| 300.0 * distance(genome) * distance(genome)));
    assert!(spsa.spread().iter().all(|&width| width > 0.05), "{:?}", spsa.spread());
}

#[test]
fn spsa_corrects_the_lean_of_wide_steps_on_a_lopsided_peak() {
    let lost = |gene: &f64| (gene - 0.5) * (gene - 0.5) * if *gene > 0.5 { 2000.0 } else { 500.0 };
    let mut spsa = Spsa::new(&[GENE; 3]);
    run(&mut spsa, 300, duels(|genome| genome.iter().map(lost).sum()));
    let [centre, answer] = [spsa.centre(), spsa.answer(spsa.centre())].map(|all| stats::mean(&all));
    assert!(centre < 0.48 && (answer - 0.5).abs() < (0.5 - centre) / 2.0, "{centre} {answer}");
}

/// Runs generations of 6 on exact scores, and returns the best of them.
fn best_of(model: &mut Model, generations: usize, score: impl Fn(&[f64]) -> f64) -> f64 {
    let mut stream = seed::stream(2);
    for _ in 0..generations {
        let samples = model.ask(6, &mut stream);
        let play = |sample: &Sample| {
            let genome: Vec<f64> = sample.genome.iter().map(|gene| gene.clamp(0.0, 1.0)).collect();
            Played { score: score(&genome), genome }
        };
        let played: Vec<Played> = samples.iter().map(play).collect();
        let ranks = Ranks::of(&played.iter().map(|played| played.score).collect::<Vec<_>>());
        model.tell(
            &samples,
            &Feedback::new(ranks, Detail::Played(played.into_iter().map(Some).collect())),
            &mut stream,
        );
    }
    model.exact().and_then(Exact::best).unwrap().score
}

#[test]
fn a_guide_solves_a_narrow_valley_in_far_fewer_games() {
    let valley = |x: &[f64]| {
        let across = 30.0 * (x[0] - PEAK[0] + x[1] - PEAK[1]);
        -distance(x) * distance(x) - across * across
    };
    let [guided, alone] = [true, false]
        .map(|is_guided| best_of(&mut Model::new(&[GENE; 3], false, is_guided), 20, valley));
    assert!(guided > -1e-8 && alone < -1e-5, "{guided} {alone}");
}

#[test]
fn without_luck_the_model_leaves_a_lower_peak_for_a_higher_one() {
    let two_peaks = |x: &[f64]| (-(x[0] - 0.48).abs()).max(1.0 - 7.0 * (x[0] - 0.9).abs());
    let mut model = Model::new(&[GENE], false, false);
    assert!(best_of(&mut model, 20, two_peaks) <= 0.0);
    assert!(best_of(&mut model, 2000, two_peaks) > 0.999);
}

#[test]
fn the_model_gives_way_to_cma_where_luck_is_all_that_it_sees() {
    let mut optimizer = AnyOptimizer::Model(Box::new(Model::new(&[GENE; 3], false, true)));
    optimizer.change(|model| model.allow_for_luck());
    let mut stream = seed::stream(4);
    let last = (1..=50).find(|_| {
        let samples = optimizer.get().ask(6, &mut stream);
        let scores: Vec<f64> = samples.iter().map(|_| normal(&mut stream)).collect();
        let play =
            |(sample, &score): (&Sample, &f64)| Played { genome: sample.genome.clone(), score };
        let detail = Detail::Played(samples.iter().zip(&scores).map(play).map(Some).collect());
        let feedback = Feedback::new(Ranks::of(&scores), detail);
        optimizer.change(|model| model.tell(&samples, &feedback, &mut stream));
        matches!(optimizer, AnyOptimizer::Cma(_))
    });
    assert!(last.is_some_and(|generation| (10..20).contains(&generation)), "{last:?}");
}
