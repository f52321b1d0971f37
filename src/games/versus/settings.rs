//! The `[versus]` table of a config.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::attack::AttackTable;
use crate::error::{Result, refuse};
use crate::games::read_settings;
use crate::json::{self, Object};
use crate::limits::{self, within};
use crate::search::Budget;
use crate::search::futures::MOST_NODES;

/// Lines in one entry of the attack table, and entries in its list of combos.
const MOST_LINES: u32 = 100;
const LONGEST_COMBO: usize = 100;
const MOST_PREVIEWS: usize = 100;
const MOST_FRAMES: u64 = 100_000_000;

/// What an episode of tuning is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Training {
    /// Play alone under a seeded stream of attacks.
    Drill,
    /// A pair of games against other weights.
    Duel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VersusSettings {
    /// Nodes for a move, unless `time` is given. They are counted, so games repeat.
    pub(super) nodes: u64,
    /// Seconds for a move.
    pub(super) time: Option<f64>,
    /// The chance, as the search sees it, that a plan lasts for one more piece.
    pub(super) discount: f64,
    /// The frames that it waits before each move, as a handicap.
    delay: Option<u64>,

    pub(super) training: Training,
    /// A drill's length, the lines that it sends in 1,000 frames, and the lines that a loss costs.
    pub(super) frames: u64,
    pub(super) pressure: f64,
    pub(super) loss_cost: f64,

    /// The pieces in sight after the current one.
    preview: usize,
    /// The lines that one row and more send: with no spin, with a mini and with a full spin.
    clears: Vec<u32>,
    minis: Vec<u32>,
    spins: Vec<u32>,
    back_to_back: u32,
    combo: Vec<u32>,
    perfect_clear: u32,
    /// The frames until garbage is ripe, and the chance that its hole moves within a batch.
    garbage_delay: u64,
    messiness: f64,
    /// The frames after which a game is drawn.
    draw_after: u64,

    /// The seconds that a frame lasts for an outside bot, and those that it has for an answer.
    pub(super) frame_time: f64,
    pub(super) timeout: f64,
}

impl Default for VersusSettings {
    fn default() -> Self {
        Self {
            nodes: 500,
            time: None,
            discount: 0.93,
            delay: None,
            training: Training::Drill,
            frames: 10_000,
            pressure: 36.0,
            loss_cost: 45.0,
            preview: 4,
            clears: vec![0, 1, 2, 4],
            minis: vec![0, 1, 2],
            spins: vec![2, 4, 6],
            back_to_back: 1,
            combo: vec![0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            perfect_clear: 10,
            garbage_delay: 30,
            messiness: 0.3,
            draw_after: 1_000_000,
            frame_time: 0.002,
            timeout: 0.5,
        }
    }
}

/// The settings that both players share.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) preview: usize,
    pub(super) attack: AttackTable,
    pub(super) garbage_delay: u64,
    pub(super) messiness: f64,
    pub(super) draw_after: u64,
}

impl VersusSettings {
    pub(crate) fn read(given: &Object) -> Result<Self> {
        let settings: Self = read_settings(given)?;
        within("nodes", settings.nodes, 1..=MOST_NODES)?;
        within("time", settings.time.unwrap_or(0.0), 0.0..=limits::SECONDS)?;
        within("discount", settings.discount, 0.1..=1.0)?;
        within("delay", settings.delay(), 0..=10_000)?;
        within("frames", settings.frames, 1..=MOST_FRAMES)?;
        within("pressure", settings.pressure, 0.0..=1000.0)?;
        within("loss_cost", settings.loss_cost, 0.0..=1e6)?;
        within("preview", settings.preview, 0..=MOST_PREVIEWS)?;
        for (name, list, rows) in [
            ("clears", &settings.clears, 4),
            ("minis", &settings.minis, 3),
            ("spins", &settings.spins, 3),
        ] {
            if list.len() != rows {
                refuse!(
                    "{name} must list what 1 to {rows} rows send, but has {} entries",
                    list.len()
                );
            }
            within(name, list.iter().copied().fold(0, u32::max), 0..=MOST_LINES)?;
        }
        within("the length of combo", settings.combo.len(), 1..=LONGEST_COMBO)?;
        within("combo", settings.combo.iter().copied().fold(0, u32::max), 0..=MOST_LINES)?;
        within("back_to_back", settings.back_to_back, 0..=MOST_LINES)?;
        within("perfect_clear", settings.perfect_clear, 0..=MOST_LINES)?;
        within("garbage_delay", settings.garbage_delay, 0..=10_000)?;
        within("messiness", settings.messiness, 0.0..=1.0)?;
        within("draw_after", settings.draw_after, 1..=MOST_FRAMES)?;
        within("frame_time", settings.frame_time, 0.0001..=1.0)?;
        within("timeout", settings.timeout, 0.001..=limits::SECONDS)?;
        Ok(settings)
    }

    pub(super) fn rules(&self) -> Rules {
        let Self { preview, back_to_back, perfect_clear, garbage_delay, messiness, .. } = *self;
        let clears = [&self.clears, &self.minis, &self.spins].map(Vec::clone);
        let attack = AttackTable { clears, back_to_back, combo: self.combo.clone(), perfect_clear };
        Rules { preview, attack, garbage_delay, messiness, draw_after: self.draw_after }
    }

    pub(super) fn delay(&self) -> u64 {
        self.delay.unwrap_or(0)
    }

    pub(super) fn budget(&self) -> Budget {
        match self.time {
            Some(time) => Budget::default().time(Duration::from_secs_f64(time)),
            None => Budget::default().nodes(self.nodes),
        }
    }
}

impl Rules {
    /// The settings in which they differ from the usual rules.
    pub(super) fn unusual(&self) -> Object {
        let Self { preview, ref attack, garbage_delay, messiness, draw_after } = *self;
        let AttackTable { clears: [clears, minis, spins], back_to_back, combo, perfect_clear } =
            attack.clone();
        let mut settings = json::object(VersusSettings {
            preview,
            clears,
            minis,
            spins,
            back_to_back,
            combo,
            perfect_clear,
            garbage_delay,
            messiness,
            draw_after,
            ..VersusSettings::default()
        });
        let usual = json::object(VersusSettings::default());
        settings.retain(|key, value| usual[key] != *value);
        settings
    }
}
