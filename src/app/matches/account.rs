//! A match in the words that every front end shows.

use crate::arena::{Decision, GameRecord, MatchRecord, Sprt, Summary, Tally};
use crate::names::{excerpt, one_line};
use crate::report::Table;

/// Forfeits that the summary spells out. The record has them all.
const FORFEITS_SHOWN: usize = 5;

/// The figures so far, short enough for a progress bar.
pub(crate) fn running(summary: &Summary) -> String {
    let Tally { wins, draws, losses, .. } = summary.tally;
    let llr = summary.sprt.map(|test| format!(", LLR {:+.2}", test.llr)).unwrap_or_default();
    format!("+{wins} ={draws} -{losses}, Elo {:+.0}{llr},", summary.elo.mean)
}

pub(crate) fn of_match(record: &MatchRecord) -> String {
    let Summary { games, tally, repeats, score, elo, sprt, forfeits } = record.summary;
    let [first, second] = record.players.each_ref().map(|name| excerpt(name));
    let [low, high] = elo.ci95.unwrap_or([elo.mean; 2]);
    let mut lines = vec![
        format!("{first} against {second}: {games} games, seed {}", record.seed),
        format!("wins {}, draws {}, losses {}", tally.wins, tally.draws, tally.losses),
        format!("score {:.1}%", 100.0 * score.mean),
        match (tally.wins == games, tally.losses == games) {
            (true, _) => {
                format!("Elo above {low:+.0} (95% interval; a clean sweep sets no upper end)")
            }
            (_, true) => {
                format!("Elo below {high:+.0} (95% interval; a clean sweep sets no lower end)")
            }
            _ => format!("Elo {:+.0} (95% interval {low:+.0} to {high:+.0})", elo.mean),
        },
    ];
    if repeats > 0 {
        lines.push(format!(
            "{repeats} games repeated an earlier pair move for move, so the score and Elo rest on \
             the other {}",
            games.saturating_sub(repeats)
        ));
    }
    lines.extend(sprt.map(verdict));
    if forfeits != [0, 0] {
        lines.push(format!("forfeits: {} by {first}, {} by {second}", forfeits[0], forfeits[1]));
        let numbered = (1..).zip(&record.records);
        let forfeited = numbered.filter(|(_, game)| game.played.forfeits != [None, None]);
        let line = |(number, game)| format!("  game {number}: {}", ending(record, game));
        lines.extend(forfeited.take(FORFEITS_SHOWN).map(line));
    }
    lines.join("\n") + "\n"
}

fn verdict(Sprt { elo0, elo1, llr, verdict }: Sprt) -> String {
    let finding = match verdict {
        Decision::H1 => format!("H1 accepted, the lead is nearer {elo1} than {elo0} logistic Elo"),
        Decision::H0 => format!("H0 accepted, the lead is nearer {elo0} than {elo1} logistic Elo"),
        Decision::Undecided => "undecided, so play more games".into(),
    };
    format!("SPRT: {finding} (LLR {llr:+.2}, bounds ±{:.2})", Sprt::BOUND)
}

/// The names of the players in the first and the second seat.
pub(crate) fn seated(record: &MatchRecord, game: &GameRecord) -> [String; 2] {
    game.seats.map(|player| excerpt(&record.players[player]))
}

pub(crate) fn ending(record: &MatchRecord, game: &GameRecord) -> String {
    let names = seated(record, game);
    let forfeits = names.iter().zip(&game.played.forfeits).filter_map(|(name, forfeit)| {
        let reason = one_line(&forfeit.as_ref()?.reason);
        Some(format!("{name} forfeits ({}): {reason}", forfeit.as_ref()?.fault))
    });
    let result = match (forfeits.collect::<Vec<_>>().join("; "), game.played.result) {
        (forfeits, _) if !forfeits.is_empty() => return forfeits,
        (_, 0.5) => "draw".into(),
        (_, result) => format!("{} wins", names[usize::from(result < 0.5)]),
    };
    match game.played.ending.as_str() {
        "" => result,
        how => format!("{result}: {}", one_line(how)),
    }
}

pub(crate) fn games(record: &MatchRecord) -> Table {
    let mut table = Table::new(["game", "seed", "first seat", "result"]);
    for (number, game) in (1_usize..).zip(&record.records) {
        let [first, _] = seated(record, game);
        table.push([number.into(), game.seed.into(), first.into(), ending(record, game).into()]);
    }
    table
}
