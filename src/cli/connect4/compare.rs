//! `weightsmith connect4 compare`.

use std::path::PathBuf;

use crate::app::connect4::{Comparison, Cost, TABLES, compare};
use crate::cli::Status;
use crate::cli::flags::NotationFlags;
use crate::cli::terminal::{self, say};
use crate::error::Result;
use crate::report::{Cell, Chart, Part, Report, Series, Table};
use crate::{files, json};

/// Measure what the transposition table saves, move by move and game by game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  weightsmith connect4 compare --depth 8 --html table.html")]
pub(super) struct Args {
    /// The weights to search with
    #[arg(long, value_name = "W", default_value = "si2")]
    weights: String,
    /// Moves to look ahead
    #[arg(long, value_name = "N", default_value_t = 6)]
    depth: u32,
    /// Games to play, with the starter alternating
    #[arg(long, value_name = "N", default_value_t = 10)]
    games: usize,
    /// The other player, as in `match`
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    opponent: String,
    /// The seed of a random opponent
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE", value_parser = crate::cli::flags::report_path)]
    html: Option<PathBuf>,
    /// Print every move of every game as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print every move of every game as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    notation: NotationFlags,
}

/// A figure of each search: its name, its value and the decimals to show.
type Measure = (&'static str, fn(&Cost) -> f64, usize);

const MEASURES: [Measure; 3] = [
    ("nodes", |cost| cost.nodes, 0),
    ("hits", |cost| cost.table_hits, 0),
    ("ms", |cost| 1e3 * cost.seconds, 2),
];

/// Costs by move or by game, for the first `tables` of [`TABLES`].
struct Section {
    title: String,
    step: &'static str,
    costs: Vec<[Cost; 3]>,
    mean: [Cost; 3],
    tables: usize,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let (players, cancel) = ([&*args.weights, &*args.opponent], terminal::catch_interrupts());
    if let Some(file) = &args.html {
        files::prepare_for(file)?;
    }
    let comparison = compare(players, args.depth, args.games, args.seed, &cancel)?;
    let title = format!("{} at depth {} against {}", args.weights, args.depth, args.opponent);
    let report = report(&comparison);
    if args.json {
        say!("{}", json::value(&comparison));
    } else if args.csv {
        terminal::print(every_search(&comparison).csv());
    } else if args.notation.is_wanted() {
        args.notation.print(report.tables());
    } else {
        say!("{title}\n\n{}", report.terminal(false));
    }
    if let Some(file) = args.html {
        files::write_atomically(&file, report.html(&format!("Transposition table: {title}")))?;
    }
    Ok(Status::Done)
}

fn report(comparison: &Comparison) -> Report {
    let mut report = Report::default();
    for section in sections(comparison) {
        report.add(Part::heading(&section.title));
        for ((name, ..), chart) in MEASURES.into_iter().zip(section.charts()) {
            report.add_detail(Part::figure(format!("{}-{name}", section.step), chart));
        }
        report.add(Part::Table(section.table()));
    }
    report
}

fn sections(Comparison { games, .. }: &Comparison) -> [Section; 2] {
    let first_game = Section {
        title: "Each move of the first game, with the table off and on".into(),
        step: "move",
        costs: games[0].searches.iter().map(|search| search.costs).collect(),
        mean: Cost::means(&games[..1]),
        tables: 2,
    };
    let all_games = Section {
        title: "The mean move of each game, also with the table kept between games".into(),
        step: "game",
        costs: games.chunks(1).map(Cost::means).collect(),
        mean: Cost::means(games),
        tables: 3,
    };
    [first_game, all_games]
}

impl Section {
    /// The ways to search that have this measure. With no table there are no hits.
    fn ways(&self, measure: &str) -> std::ops::Range<usize> {
        usize::from(measure == "hits")..self.tables
    }

    fn table(&self) -> Table {
        let columns = || MEASURES.iter().flat_map(|m| self.ways(m.0).map(move |way| (m, way)));
        let header = columns().map(|((name, ..), way)| format!("{name} {}", TABLES[way]));
        let mut table = Table::new([self.step.to_owned()].into_iter().chain(header));
        let numbered = (1_usize..).map(Cell::from).zip(&self.costs);
        for (label, costs) in numbered.chain([("mean".into(), &self.mean)]) {
            let cells =
                columns().map(|(&(_, of, digits), way)| Cell::fixed(of(&costs[way]), digits));
            table.push([label].into_iter().chain(cells));
        }
        table
    }

    fn charts(&self) -> [Chart; 3] {
        MEASURES.map(|(name, of, _)| {
            let series = |way: usize| {
                let values = self.costs.iter().map(|costs| of(&costs[way]));
                Series::line(&format!("table {}", TABLES[way]), (1..).map(f64::from).zip(values))
            };
            let chart = Chart::new(&format!("{name} per move"), self.step, name);
            (0..self.tables).map(series).fold(chart, Chart::with)
        })
    }
}

fn every_search(comparison: &Comparison) -> Table {
    let mut table = Table::new(["game", "move", "table", "nodes", "table_hits", "seconds"]);
    for (game, played) in (1_usize..).zip(&comparison.games) {
        for (number, search) in (1_usize..).zip(&played.searches) {
            for (way, cost) in TABLES.into_iter().zip(search.costs) {
                let costs = [cost.nodes, cost.table_hits, cost.seconds].map(Cell::from);
                table.push([game.into(), number.into(), way.into()].into_iter().chain(costs));
            }
        }
    }
    table
}
