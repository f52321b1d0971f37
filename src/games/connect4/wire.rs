//! The messages of the SI2 course's WebSocket protocol: one JSON object in each frame.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::board::{Board, Column, HEIGHT, WIDTH, cell_at};
use crate::error::{Result, refuse};

/// Bytes in a frame. The longest honest one has about 300.
pub(crate) const FRAME_BYTES: usize = 16 << 10;

/// 1 or 2. It says nothing of who starts.
pub(crate) type PlayerId = u8;

/// The player in each cell or 0, top row first.
pub(crate) type Rows = [[PlayerId; WIDTH]; HEIGHT];

/// A client's first message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "client", rename_all = "lowercase")]
pub(crate) enum Hello {
    Agent,
    Frontend,
}

/// An agent's later messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Action {
    /// The column counts from 0.
    Move { column: usize },
}

impl From<Column> for Action {
    fn from(column: Column) -> Self {
        Self::Move { column: column.index() }
    }
}

/// What the server sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Notice {
    Setup {
        player_id: PlayerId,
    },
    State {
        board: Rows,
        #[serde(default)]
        valid_actions: Vec<usize>,
        current_turn: PlayerId,
    },
    GameOver {
        message: String,
        #[serde(default)]
        scores: Scores,
        board: Option<Rows>,
    },
    /// For viewers. `draws` is our own addition.
    Update {
        board: Rows,
        scores: Scores,
        #[serde(default)]
        draws: u64,
        current_turn: PlayerId,
        p1_connected: bool,
        p2_connected: bool,
        game_over: Option<String>,
    },
    #[serde(other)]
    Unknown,
}

/// Each player's wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scores {
    #[serde(rename = "1")]
    pub(crate) one: u64,
    #[serde(rename = "2")]
    pub(crate) two: u64,
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.one, self.two)
    }
}

pub(crate) fn encode(message: &impl Serialize) -> String {
    crate::json::value(message).to_string()
}

pub(crate) fn decode<T: DeserializeOwned>(frame: &[u8]) -> Result<T> {
    serde_json::from_slice(frame).map_err(crate::json::plainly)
}

/// The board that `rows` show, with the player `turn` to move.
pub(crate) fn read_board(rows: &Rows, turn: PlayerId) -> Result<Board> {
    let (mut mover, mut waiting) = (0, 0);
    for (row, ids) in rows.iter().enumerate() {
        for (column, &id) in ids.iter().enumerate() {
            match id {
                0 => {}
                1 | 2 if id == turn => mover |= cell_at(row, column),
                1 | 2 => waiting |= cell_at(row, column),
                _ => refuse!("a cell holds {id}, not 0, 1 or 2"),
            }
        }
    }
    Board::new(mover, waiting)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::connect4::Moves;

    const STATE: &str = r#"{"type":"state","board":[[0,0,0,0,0,0,0],[0,0,0,0,0,0,0],[0,0,0,0,0,0,0],
        [0,0,0,0,0,0,0],[0,0,0,1,0,0,0],[0,0,0,2,2,0,0]],"valid_actions":[0,1],"current_turn":1}"#;

    fn board_in(frame: &[u8]) -> Result<Board> {
        match decode(frame)? {
            Notice::State { board, current_turn, .. } => read_board(&board, current_turn),
            _ => refuse!("no state"),
        }
    }

    #[test]
    fn the_disc_counts_tell_who_started() {
        assert_eq!(board_in(STATE.as_bytes()), Ok(Moves::parse("445").unwrap().board()));
        assert!(board_in(STATE.replace("turn\":1", "turn\":2").as_bytes()).is_err());
    }

    #[test]
    fn an_agent_speaks_as_the_course_does() {
        assert_eq!(encode(&Hello::Agent), r#"{"client":"agent"}"#);
        let action = Action::from(Column::CENTRE_FIRST[0]);
        assert_eq!(encode(&action), r#"{"action":"move","column":3}"#);
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(1024))]

        #[test]
        fn a_damaged_state_is_refused_or_gives_a_sound_board(
            edits in prop::collection::vec((0..STATE.len(), prop_oneof![b'0'..b'4', any::<u8>()]), 1..4),
        ) {
            let mut frame = STATE.as_bytes().to_vec();
            edits.into_iter().for_each(|(place, byte)| frame[place] = byte);
            if let Ok(board) = board_in(&frame) {
                prop_assert_eq!(board.after(Column::CENTRE_FIRST[1]).filled().count_ones(), board.discs + 1);
            }
        }
    }
}
