//! From a user's word for a player to the player.

use std::path::Path;

use crate::app::config::key_and_value;
use crate::arena::{BotCommand, Entrant, Mover};
use crate::error::Result;
use crate::games::BuiltIn;
use crate::json::{self, Object};
use crate::shipped;
use crate::weights::Weights;
use crate::{files, names};

/// The word for a config's starting weights.
const START: &str = "start";
/// Marks a command that would otherwise pass for a name.
const COMMAND: &str = "cmd:";

/// What the words for players can mean at one game.
pub(crate) struct Roster<'a> {
    /// Absent for an outside objective.
    pub(crate) game: Option<&'a BuiltIn>,
    pub(crate) takes_bots: bool,
    pub(crate) settings: &'a Object,
    pub(crate) start: Option<&'a Weights>,
}

impl Roster<'_> {
    /// The entrant for a word such as `si2`, `runs/3`, `random@depth=4` or `python3 bot.py`.
    pub(crate) fn entrant(&self, word: &str) -> Result<Entrant> {
        let (who, changes) = split_settings(word);
        let mut settings = self.settings.clone();
        // One budget for a move replaces the others, which could otherwise overrule it.
        const BUDGETS: [&str; 3] = ["depth", "time", "nodes"];
        if BUDGETS.iter().any(|&key| changes.contains_key(key)) {
            settings.retain(|key, _| !BUDGETS.contains(&key.as_str()));
        }
        settings.extend(changes);
        Ok(Entrant { name: word.into(), mover: self.player(who)?, settings })
    }

    /// The entrant for a word that is known to be a command.
    pub(super) fn command(&self, word: &str) -> Result<Entrant> {
        let mover = Mover::Bot(BotCommand::parse(word)?);
        Ok(Entrant { name: word.into(), mover, settings: self.settings.clone() })
    }

    fn player(&self, word: &str) -> Result<Mover> {
        let path = Path::new(word);
        let is_named_as_weights = word.to_lowercase().ends_with(".json");
        let weights = || match self.game {
            Some(_) => shipped::weights(word).map(Mover::Weights),
            None => shipped::parameter_values(word).map(Mover::Weights),
        };
        if let Some(command) = word.strip_prefix(COMMAND) {
            BotCommand::parse(command).map(Mover::Bot)
        } else if path.is_file() && !is_named_as_weights && self.takes_bots {
            Ok(weights().unwrap_or_else(|_| Mover::Bot(BotCommand::of_program(path))))
        } else if path.is_file() || path.join(files::BEST).is_file() {
            weights()
        } else if word.trim().contains(' ') && self.takes_bots {
            BotCommand::parse(word).map(Mover::Bot)
        } else if word.contains(['/', '\\', '.']) {
            weights()
        } else {
            self.named(word)
        }
    }

    fn named(&self, name: &str) -> Result<Mover> {
        let mut known: Vec<(String, Mover)> = Vec::new();
        if let Some(game) = self.game {
            known.extend(game.players().iter().map(|&name| (name.into(), Mover::BuiltIn(name))));
            for name in shipped::WEIGHTS.names() {
                let weights = shipped::built_in_weights(&name)?;
                let fitting = Some(weights)
                    .filter(|weights| weights.game().is_none_or(|its| its == game.name));
                known.extend(fitting.map(|weights| (name, Mover::Weights(weights))));
            }
        }
        known.extend(self.start.map(|start| (START.into(), Mover::Weights(start.clone()))));
        let names: Vec<&String> = known.iter().map(|(name, _)| name).collect();
        let index = names::position("player", name, &names)?;
        Ok(known.swap_remove(index).1)
    }
}

/// Splits `si2@depth=4,table=false` at its `@`. An `@` with anything else after it is part of the
/// word.
pub(crate) fn split_settings(word: &str) -> (&str, Object) {
    let setting = |pair: &str| {
        let (key, value) = key_and_value(pair).ok().filter(|(key, _)| !key.contains(' '))?;
        let value = match (json::switch(&value), value.as_str()) {
            (Some(is_on), _) => is_on.into(),
            // JSON5 also reads what TOML would not, such as `.5` and `null`.
            (_, Some(text)) => json::parse(text).unwrap_or(value),
            _ => value,
        };
        Some((names::fold(key), value))
    };
    let split = word.rsplit_once('@').filter(|_| !Path::new(word).exists());
    let parsed =
        |(who, list): (_, &str)| Some((who, list.split(',').map(setting).collect::<Option<_>>()?));
    split.and_then(parsed).unwrap_or((word, Object::new()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::games::connect4;

    fn entrant(word: &str) -> Result<Entrant> {
        let settings = json::typed(json!({"time": 1, "opening": 2}))?;
        Roster { game: Some(&connect4::GAME), takes_bots: true, settings: &settings, start: None }
            .entrant(word)
    }

    #[test]
    fn each_kind_of_word_finds_its_kind_of_player() {
        let player = |word| entrant(word).unwrap().mover;
        assert!(matches!(player("Random"), Mover::BuiltIn("random")));
        assert!(matches!(player("si2@depth=2"), Mover::Weights(_)));
        assert!(matches!(player("ssh me@box ./bot --level=3"), Mover::Bot(_)));
        assert!(matches!(player("cmd:random"), Mover::Bot(_)));
        assert!(entrant("strongst").unwrap_err().to_string().contains("did you mean `strongest`"));
    }

    #[test]
    fn a_players_own_budget_replaces_the_matchs() {
        let settings = entrant("si2@depth=4,Table=off").unwrap().settings;
        assert_eq!(Value::from(settings), json!({"opening": 2, "depth": 4, "table": false}));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(256))]

        #[test]
        fn any_word_is_refused_or_keeps_its_name(word in "(cmd:|si2)?[a-c@=, '\\[é]{0,12}") {
            prop_assert!(entrant(&word).ok().is_none_or(|entrant| entrant.name == word));
        }
    }
}
