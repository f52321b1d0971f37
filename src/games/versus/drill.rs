//! Play alone under a seeded stream of attacks. It tells a tuner far more than a win does.

use super::field::{FRAMES_TO_ANSWER, FRAMES_TO_SPAWN, Field};
use super::garbage::Waiting;
use super::settings::VersusSettings;
use super::{Contestant, Rules, Spin};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::seed::{self, Draws, Stream};
use crate::tune::Episode;

/// The lines of an attack, all equally likely. A strong bot mostly sends four or five.
const ATTACKS: [u32; 16] = [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5, 5, 7, 10];
/// No player clears twice in fewer frames.
const SHORTEST_GAP: f64 = 50.0;
/// Ripe garbage waits for the piece in hand to settle, which takes about this many more frames.
const SETTLING: u64 = 25;

/// An opponent whose attacks come at random, whatever it is sent. They cancel as any player's do.
struct Barrage {
    waiting: Waiting,
    stream: Stream,
    mean_gap: f64,
    /// The frame of the next.
    due: f64,
}

impl Barrage {
    /// It sends `pressure` lines in 1,000 frames.
    fn new(pressure: f64, seed: u64) -> Self {
        let mean_lines = f64::from(ATTACKS.iter().sum::<u32>()) / ATTACKS.len() as f64;
        let mean_gap = 1000.0 * mean_lines / pressure;
        Self { waiting: Waiting::default(), stream: seed::stream(seed), mean_gap, due: mean_gap }
    }

    /// Sends `field` every attack up to this `frame`.
    fn fire(&mut self, field: &mut Field, frame: u64, rules: &Rules) {
        const STEPS: usize = 1 << 16;
        while self.due <= frame as f64 {
            let now = self.due as u64;
            while self.waiting.take_ripe(now.saturating_sub(SETTLING)).is_some() {}
            let lines = self.stream.pick(&ATTACKS);
            self.waiting.attack(lines, &mut field.waiting, now + rules.garbage_delay);
            let shortest = SHORTEST_GAP.min(self.mean_gap);
            let exponential = -libm::log(self.stream.within(1..=STEPS) as f64 / STEPS as f64);
            self.due += shortest + (self.mean_gap - shortest) * exponential;
        }
    }
}

/// Plays the drill of a seed. A loss costs some lines, and play goes on from an empty board.
pub(super) fn play(
    player: &mut Contestant,
    settings: &VersusSettings,
    seed: u64,
    cancel: &Cancel,
) -> Result<Episode> {
    let rules = settings.rules();
    let mut field = Field::new(&rules, seed);
    let mut barrage = Barrage::new(settings.pressure, seed::mix(seed));
    let (mut frame, mut pieces, mut lines, mut spins, mut losses) = (0, 0, 0, 0, 0);
    while frame < settings.frames {
        if field.position.is_blocked() {
            field.wipe();
            losses += 1;
        }
        let answer = player.answer(&field.position, cancel)?;
        let landing = field.place(answer.placement, &rules);
        let landing = landing.ok_or_else(|| Error::failure("the search chose an illegal move"))?;

        frame += FRAMES_TO_ANSWER + answer.delay + u64::from(landing.path_frames);
        barrage.fire(&mut field, frame, &rules);
        field.waiting.attack(landing.attack, &mut barrage.waiting, frame + rules.garbage_delay);
        frame += u64::from(landing.clear.frames());
        barrage.fire(&mut field, frame, &rules);
        field.admit(frame, &rules);
        frame += FRAMES_TO_SPAWN;

        pieces += 1;
        lines += u64::from(landing.attack);
        spins += u64::from(landing.clear.rows > 0 && landing.clear.spin != Spin::None);
    }
    let rate = |count: u64| 1000.0 * count as f64 / frame as f64;
    Ok(Episode::new(rate(lines) - settings.loss_cost * rate(losses))
        .work(pieces)
        .metric("lines_sent", rate(lines))
        .metric("top_outs", rate(losses))
        .metric("spins", rate(spins))
        .metric("pieces", rate(pieces)))
}
