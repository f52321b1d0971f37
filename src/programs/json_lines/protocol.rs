//! The JSON lines that pass between the tuner and a user's program.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::json;
use crate::names::excerpt;
use crate::tune::{Episode, Space};

/// One game for a program to play.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Request<'a> {
    pub(super) id: u64,
    pub(super) weights: Named<'a>,
    pub(super) seed: u64,
    pub(super) seed32: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) opponent: Option<Named<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seat: Option<u8>,
}

/// Values as an object keyed by their parameters' names.
#[derive(Clone, Copy)]
pub(super) struct Named<'a>(pub(super) &'a Space, pub(super) &'a [f64]);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variables = self.0.variables();
        serializer.collect_map(variables.map(|variable| (variable.name, variable.written(self.1))))
    }
}

/// Why a reply holds no episode.
#[derive(Debug, PartialEq)]
pub(super) enum Fault {
    /// The program's own words.
    Reported(String),
    /// What is wrong with the reply.
    Garbled(String),
}

impl Request<'_> {
    pub(super) fn line(&self) -> String {
        serde_json::to_string(self).expect("a request is plain data") + "\n"
    }

    /// The episode in a program's `reply`, or what is wrong with it.
    pub(super) fn read_reply(&self, reply: &str) -> Result<Episode, Fault> {
        let quoted = || excerpt(reply.trim());
        let Some(Value::Object(fields)) = json::parse_loosely(reply) else {
            return Err(Fault::Garbled(format!(
                "printed `{}`, which is not a reply; send other output to standard error",
                quoted()
            )));
        };
        if let Some(error) =
            fields.get("error").filter(|&error| !error.is_null() && error != false && error != "")
        {
            return Err(Fault::Reported(excerpt(&json::word(error))));
        }
        let number = |key: &str| fields.get(key).and_then(Value::as_f64);
        let fault = match number("score") {
            _ if number("id") != Some(self.id as f64) => format!("needs \"id\":{}", self.id),
            Some(score) if self.seat.is_some() && !(0.0..=1.0).contains(&score) => {
                "needs a \"score\" of 1 for a win, 0.5 for a draw or 0 for a loss".into()
            }
            Some(score) if score.abs() < 1e150 => {
                let capped = fields.get("capped") == Some(&Value::Bool(true));
                let work = number("work").map_or(0, |work| u64::from(work as u32));
                return Ok(Episode::new(score).capped(capped).work(work));
            }
            _ => "needs a \"score\" that is a finite number, below 1e150 in size".into(),
        };
        Err(Fault::Garbled(format!("answered `{}`, but the reply {fault}", quoted())))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tune::Parameter;

    fn with_request(check: impl Fn(Request<'_>)) {
        let parameters = [Parameter::new("x", 0.0, 5.0), Parameter::new("n", 1.0, 8.0).integer()];
        let space = Space::new(parameters).unwrap();
        let weights = Named(&space, &[2.0, 3.0]);
        check(Request { id: 7, weights, seed: 123, seed32: 4, opponent: None, seat: None });
    }

    #[test]
    fn integers_are_sent_without_a_point() {
        let line = "{\"id\":7,\"weights\":{\"x\":2.0,\"n\":3},\"seed\":123,\"seed32\":4}\n";
        with_request(|request| assert_eq!(request.line(), line));
    }

    #[test]
    fn unknown_keys_are_ignored_and_a_missing_score_is_never_zero() {
        with_request(|request| {
            let sound = "{\"id\": 7, \"score\": 41.5, \"error\": false, \"extra\": NaN}\r\n";
            assert_eq!(request.read_reply(sound), Ok(Episode::new(41.5)));
            for (reply, words) in [
                (r#"{"id":7,"score":NaN}"#, "finite number"),
                (r#"{"id":7,"score":null}"#, "finite number"),
                (r#"{"id":7}"#, "finite number"),
                (r#"{"id":8,"score":1}"#, "needs \"id\":7"),
                (r#"{"id":7,"error":"no board"}"#, "no board"),
                ("loading...", "not a reply"),
            ] {
                let (Fault::Reported(fault) | Fault::Garbled(fault)) =
                    request.read_reply(reply).unwrap_err();
                assert!(fault.contains(words), "{reply}");
            }
        });
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(1000))]

        #[test]
        fn only_a_part_of_a_number_changes_a_replys_score(at in any::<prop::sample::Index>(), damage in "[ -~]") {
            let mut reply = String::from(r#"{"id": 7, "score": 415}"#);
            reply.insert_str(at.index(reply.len() + 1), &damage);
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".-eE".contains(mark));
            with_request(|request| {
                let is_same = request.read_reply(&reply).ok().is_none_or(|episode| episode.score == 415.0);
                assert!(is_same || is_explained, "{reply}");
            });
        }
    }
}
