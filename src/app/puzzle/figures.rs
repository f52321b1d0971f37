//! A study's findings as tables, figures and a report.

use super::Findings;
use super::study::{Row, SweptWeight};
use crate::json;
use crate::names::counted;
use crate::report::{Bars, Cell, Chart, Figures, Grid, Part, Report, Series, Table, short};
use crate::stats::Estimate;

/// A figure of merit that gets a chart of its own.
struct Measure {
    /// One word, fit for a file's name.
    key: &'static str,
    title: &'static str,
    unit: &'static str,
    is_log: bool,
    of: fn(&Row) -> Option<Estimate>,
}

const MEASURES: [Measure; 4] = [
    Measure {
        key: "nodes",
        title: "Nodes expanded",
        unit: "per board",
        is_log: true,
        of: |row| Some(row.expanded),
    },
    Measure {
        key: "excess",
        title: "Excess length",
        unit: "moves",
        is_log: false,
        of: |row| row.excess,
    },
    Measure {
        key: "time",
        title: "Time",
        unit: "ms",
        is_log: true,
        of: |row| Some(row.milliseconds()),
    },
    Measure {
        key: "cost",
        title: "Cost",
        unit: "nodes + price × length",
        is_log: true,
        of: |row| row.cost,
    },
];

impl Row {
    fn milliseconds(&self) -> Estimate {
        self.seconds.times(1e3)
    }

    fn duplicates(&self) -> &'static str {
        if self.drop_duplicates { "drop" } else { "keep" }
    }

    fn mean_cost(&self) -> f64 {
        self.cost.map_or(f64::INFINITY, |cost| cost.mean)
    }
}

impl Findings {
    /// What the figures mean, and which mix won.
    pub(crate) fn summary(&self) -> Vec<String> {
        let search =
            if self.has_algorithms() { "Searches" } else { self.rows[0].algorithm.title() };
        let shortest = if self.shortest_is_optimal { "optimal" } else { "shortest known" };
        let mut lines = vec![format!(
            "{search} on {} whose {shortest} solutions average {} moves. Figures are means, \
             with 95% intervals.",
            counted(self.boards, "board"),
            short(self.shortest)
        )];
        if self.rows.iter().any(|row| row.solved < self.boards) {
            lines.push("Some searches ran out of budget: their nodes and time are floors.".into());
        }
        let cheapest = self.rows.iter().min_by(|a, b| a.mean_cost().total_cmp(&b.mean_cost()));
        if let Some((row, cost)) = cheapest.and_then(|row| Some((row, row.cost?))) {
            let (price, mix) = (short(self.price), &row.weights);
            let search = self.has_algorithms().then(|| format!(" in {}", row.algorithm.title()));
            let search = search.unwrap_or_default();
            lines.push(format!("Lowest cost (nodes + {price} × length): {cost}, by {mix}{search}"));
        }
        lines
    }

    fn has_algorithms(&self) -> bool {
        self.rows.iter().any(|row| row.algorithm != self.rows[0].algorithm)
    }

    /// A row for each mix.
    pub(crate) fn table(&self) -> Table {
        self.table_of(self.rows.iter())
    }

    /// Like [`table`](Self::table), but of a surface only the cheapest points.
    pub(crate) fn brief_table(&self) -> Table {
        let mut rows: Vec<&Row> = self.rows.iter().collect();
        if self.sweeps.len() == 2 {
            rows.sort_by(|a, b| a.mean_cost().total_cmp(&b.mean_cost()));
            rows.truncate(10);
        }
        self.table_of(rows.into_iter())
    }

    fn table_of<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Table {
        let has_names = self.rows.iter().any(|row| !row.name.is_empty());
        let algorithm = self.has_algorithms().then_some("algorithm");
        let names = algorithm.into_iter().chain(has_names.then_some("heuristic"));
        let header = names.chain(self.sweeps.iter().map(|sweep| sweep.name));
        let mut table = Table::new(header.chain([
            "duplicates",
            "solved",
            "expanded",
            "generated",
            "open",
            "ms",
            "length",
            "excess",
            "cost",
            "branching",
        ]));
        for row in rows {
            let search = algorithm.map(|_| Cell::from(&json::value(row.algorithm)));
            let name = search.into_iter().chain(has_names.then(|| row.name.as_str().into()));
            table.push(name.chain(row.swept.iter().map(|&weight| weight.into())).chain([
                row.duplicates().into(),
                row.solved.into(),
                row.expanded.into(),
                Cell::fixed(row.generated, 0),
                Cell::fixed(row.open, 0),
                Cell::fixed(row.milliseconds().mean, 3),
                row.length.map(|length| Cell::fixed(length, 2)).into(),
                row.excess.map(|excess| Cell::fixed(excess.mean, 2)).into(),
                row.cost.into(),
                row.branching.map(|factor| Cell::fixed(factor, 2)).into(),
            ]));
        }
        table
    }

    /// Each figure, with a name for its file. Those of nodes and of excess length come first.
    pub(crate) fn figures(&self) -> Figures {
        let mut figures = Figures::new();
        for measure in &MEASURES {
            let key = measure.key;
            match &self.sweeps[..] {
                [] => figures.push((key.into(), Box::new(self.bars(measure)))),
                [x] => figures.push((key.into(), Box::new(self.curves(measure, x)))),
                [x, y, ..] => {
                    for (index, rows) in
                        self.rows.chunks(x.values.len() * y.values.len()).enumerate()
                    {
                        let name =
                            if index == 0 { key.into() } else { format!("{key}-{}", index + 1) };
                        figures.push((name, Box::new(self.surface(measure, x, y, rows))));
                    }
                }
            }
        }
        match &self.sweeps[..] {
            [] => figures.push(("growth".into(), Box::new(self.growth()))),
            [_] => {}
            [x, ..] => figures.push(("curves".into(), Box::new(self.curves(&MEASURES[0], x)))),
        }
        figures
    }

    /// The whole report, which names the `command` that made it.
    pub(crate) fn report(&self, command: String) -> Report {
        let mut report = Report::default();
        report.add(Part::Command(command));
        report.add(Part::Sentences(self.summary()));
        for (name, figure) in self.figures() {
            report.add(Part::Figure(name, figure));
        }
        report.add(Part::heading("All figures"));
        report.add(Part::Table(self.table()));
        report
    }

    /// What sets a row apart from the others, besides its swept weights.
    fn label(&self, row: &Row) -> String {
        let is_mixed = self.rows.iter().any(|other| other.drop_duplicates != row.drop_duplicates);
        let handling = is_mixed.then(|| format!("({})", row.duplicates()));
        let search = if self.has_algorithms() { row.algorithm.title() } else { "" };
        let words = [search, &row.name, &handling.unwrap_or_default()].join(" ");
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn bars(&self, measure: &Measure) -> Bars {
        let bars = Bars::new(&format!("{} ({})", measure.title, measure.unit));
        let measured = self.rows.iter().filter_map(|row| Some((row, (measure.of)(row)?)));
        measured
            .fold(bars, |bars, (row, value)| bars.with(&self.label(row), value.mean, value.ci95))
    }

    fn growth(&self) -> Chart {
        let chart = Chart::new("Nodes expanded by difficulty", "shortest solution", "nodes");
        self.rows.iter().fold(chart.log_y(true), |chart, row| {
            let points = row.expanded_by_length.iter().map(|(&at, &nodes)| (at as f64, nodes));
            chart.with(Series::line(&self.label(row), points))
        })
    }

    /// The measure along the first sweep. Of a surface, a few evenly spaced slices.
    fn curves(&self, measure: &Measure, x: &SweptWeight) -> Chart {
        let chart = Chart::new(measure.title, &format!("weight of {}", x.name), measure.unit);
        let slices = self.rows.chunks(x.values.len());
        let every = if self.sweeps.len() == 2 { slices.len().div_ceil(5) } else { 1 };
        slices.step_by(every).fold(chart.log_y(measure.is_log), |chart, rows| {
            let across =
                self.sweeps.get(1).map(|y| format!("{}={}", y.name, short(rows[0].swept[1])));
            let name = format!("{} {}", across.unwrap_or_default(), self.label(&rows[0]));
            let values = rows.iter().filter_map(|row| Some((row.swept[0], (measure.of)(row)?)));
            chart.with(Series::of_estimates(name.trim(), values.collect()))
        })
    }

    fn surface(&self, measure: &Measure, x: &SweptWeight, y: &SweptWeight, rows: &[Row]) -> Grid {
        let title = format!("{} ({}) {}", measure.title, measure.unit, self.label(&rows[0]));
        let value = |row| (measure.of)(row).map_or(f64::NAN, |value| value.mean);
        let values = rows.chunks(x.values.len()).map(|line| line.iter().map(value).collect());
        Grid::new(title.trim(), (x.name, &x.values), (y.name, &y.values), values.collect())
            .log(measure.is_log)
    }
}
