//! Series drawn against two axes.

use super::axis::Axis;
use super::series::Place;
use super::svg::{CHARACTER, Canvas, WIDTH, clipped, series_class};
use super::{Figure, Series, paint};
use crate::names::one_line;

/// Lines in one frame, with a legend.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    log_x: bool,
    log_y: bool,
    series: Vec<Series>,
    /// Upright lines, each at its x and with its label.
    milestones: Vec<(f64, String)>,
}

impl Chart {
    pub(crate) fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        let (title, x_label, y_label) = (title.into(), x_label.into(), y_label.into());
        Self { title, x_label, y_label, ..Self::default() }
    }

    pub(crate) fn log_x(self, log_x: bool) -> Self {
        Self { log_x, ..self }
    }

    pub(crate) fn log_y(self, log_y: bool) -> Self {
        Self { log_y, ..self }
    }

    pub(crate) fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub(crate) fn milestone(mut self, x: f64, label: &str) -> Self {
        self.milestones.push((x, label.into()));
        self
    }

    fn milestones_on(&self, axis: &Axis) -> impl Iterator<Item = (f64, &str)> {
        self.milestones.iter().filter_map(|(x, label)| Some((axis.place(*x)?, label.as_str())))
    }

    fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let bands = self.series.iter().flat_map(|series| &series.band);
        let heights = points().map(|point| point.1).chain(bands.flat_map(|b| [b.1, b.2]));
        let x = Axis::covering(points().map(|point| point.0), self.log_x);
        (x, Axis::covering(heights, self.log_y))
    }

    /// Draws the legend under the title, and returns the height at which it ends.
    fn draw_legend(&self, canvas: &mut Canvas) -> f64 {
        let (mut x, mut y) = (WIDTH, 28.0);
        for (index, series) in self.series.iter().enumerate().filter(|(_, s)| !s.name.is_empty()) {
            let (name, class) = (clipped(&series.name, 64), series_class(index));
            let width = 36.0 + CHARACTER * name.chars().count() as f64;
            if x + width > WIDTH {
                (x, y) = (12.0, y + 20.0);
            }
            canvas.path(&format!("line {class}"), [(x, y - 5.0), (x + 18.0, y - 5.0)]);
            canvas.text("start", (x + 24.0, y), &name);
            x += width;
        }
        y
    }
}

impl Figure for Chart {
    fn svg(&self) -> String {
        /// A line with no more points than these shows each of them, and a sparse line likewise.
        const FEW: usize = 25;
        const FEW_IF_SPARSE: usize = 70;
        let mut canvas = Canvas::new(&self.title);
        let (x, y) = self.axes();
        let (x, y) = (x.padded(), y.padded());
        let y_ticks = y.ticks(7);
        let left = 40.0 + CHARACTER * widest(&y_ticks) as f64;
        let top = self.draw_legend(&mut canvas) + 16.0;
        let (right, bottom) = (WIDTH - 20.0, top + 250.0);
        let at = |(x, y): Place| (left + x * (right - left), bottom + y * (top - bottom));

        for (place, label) in y_ticks {
            canvas.path("rule", [at((0.0, place)), at((1.0, place))]);
            canvas.text("end", (left - 6.0, at((0.0, place)).1 + 5.0), &label);
        }
        for (place, label) in x.ticks(8) {
            canvas.path("rule", [at((place, 0.0)), at((place, 1.0))]);
            canvas.text("middle", (at((place, 0.0)).0, bottom + 18.0), &label);
        }
        canvas.text("middle", (at((0.5, 0.0)).0, bottom + 40.0), &self.x_label);
        let mut free_from = 0.0;
        for (place, label) in self.milestones_on(&x) {
            canvas.path("milestone", [at((place, 0.0)), at((place, 1.0))]);
            let (across, width) = (at((place, 1.0)).0, CHARACTER * label.len() as f64);
            let left = (across + 5.0).min(WIDTH - width);
            if left > free_from {
                canvas.text("start", (left, top + 12.0), label);
                free_from = left + width;
            }
        }
        canvas.side_text(at((0.0, 0.5)).1, &self.y_label);

        for (index, series) in self.series.iter().enumerate() {
            let (class, places) = (series_class(index), series.places(&x, &y));
            if !series.band.is_empty() {
                canvas.path(&format!("band {class}"), series.outline(&x, &y).into_iter().map(at));
            }
            canvas.path(&format!("line {class}"), places.iter().copied().map(at));
            if places.len() <= if series.is_sparse { FEW_IF_SPARSE } else { FEW } {
                places.into_iter().for_each(|place| canvas.dot(&class, at(place)));
            }
        }
        canvas.finish(bottom + 52.0)
    }

    fn terminal(&self, colour: bool) -> String {
        let (x, y) = self.axes();
        let mut plot = [[None; COLUMNS]; ROWS];
        // The first series is drawn last, so that it is never hidden.
        for (index, series) in self.series.iter().enumerate().rev() {
            let places = series.places(&x, &y);
            for (x, y) in places.windows(2).flat_map(steps_along) {
                let spot = &mut plot[cell(y, ROWS)][cell(x, COLUMNS)];
                if !series.is_sparse || spot.is_none() {
                    *spot = Some((if series.is_sparse { "·" } else { mark_of(index) }, index));
                }
            }
            for (x, y) in places {
                plot[cell(y, ROWS)][cell(x, COLUMNS)] = Some((mark_of(index), index));
            }
        }
        let painted = |(mark, index): (&str, usize)| paint(mark, index, colour);
        let milestones: Vec<_> =
            self.milestones_on(&x).map(|(place, _)| cell(place, COLUMNS)).collect();
        let blank = |column: usize| if milestones.contains(&column) { "┊" } else { " " };
        let y_ticks = y.ticks(6);
        let margin = widest(&y_ticks);
        let mut lines = vec![one_line(&format!("{} ({})", self.title, self.y_label))];
        for (row, marks) in plot.iter().enumerate().rev() {
            let tick = y_ticks.iter().find(|(place, _)| cell(*place, ROWS) == row);
            let (label, edge) = tick.map_or(("", '│'), |(_, label)| (label, '┤'));
            let marks: String = (0..)
                .zip(marks)
                .map(|(column, spot)| spot.map_or(blank(column).into(), painted))
                .collect();
            lines.push(format!("{label:>margin$} {edge}{}", marks.trim_end()));
        }
        let (mut edge, mut labels) = (['─'; COLUMNS], String::new());
        for (place, label) in x.ticks(7) {
            let start = (margin + 2 + cell(place, COLUMNS)).saturating_sub(label.len() / 2);
            if start > labels.len() {
                edge[cell(place, COLUMNS)] = '┬';
                labels = format!("{labels:start$}{label}");
            }
        }
        lines.push(format!("{:margin$} └{}", "", String::from_iter(edge)));
        lines.push(format!("{labels}  {}", one_line(&self.x_label)));
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.name.is_empty());
        let legend: Vec<_> =
            named.map(|(n, s)| painted((mark_of(n), n)) + " " + &one_line(&s.name)).collect();
        let widest_name = self.series.iter().map(|series| series.name.chars().count()).max();
        let in_a_line = ((COLUMNS + 12) / (widest_name.unwrap_or(0) + 5)).clamp(1, 3);
        lines.extend(
            legend.chunks(in_a_line).map(|row| format!("{:margin$}  {}", "", row.join("   "))),
        );
        lines.join("\n")
    }
}

/// The size of the frame in a terminal.
const COLUMNS: usize = 60;
const ROWS: usize = 14;
const MARKS: [&str; 8] = ["•", "+", "o", "x", "*", "#", "~", "="];

fn mark_of(series: usize) -> &'static str {
    MARKS[series % MARKS.len()]
}

fn cell(place: f64, cells: usize) -> usize {
    (place * (cells - 1) as f64).round() as usize
}

/// Places on the way from one of `ends` to the other, a terminal's cell apart.
fn steps_along(ends: &[Place]) -> impl Iterator<Item = Place> {
    let ((x, y), (dx, dy)) = (ends[0], (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1));
    let steps = (dx.abs() * COLUMNS as f64).max(dy.abs() * ROWS as f64).ceil();
    (1..steps as u32).map(move |n| (x + dx * f64::from(n) / steps, y + dy * f64::from(n) / steps))
}

fn widest(ticks: &[(f64, String)]) -> usize {
    ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn series_differ_by_mark_and_have_colour_only_when_asked() {
        let chart = Chart::new("Rise", "time", "score")
            .with(Series::line("up", [(0.0, 0.0), (10.0, 100.0)]))
            .with(Series::line("spot", [(0.0, 100.0)]));
        let text = chart.terminal(false);
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines[1].starts_with("100 ┤+ ") && lines[1].ends_with('•'), "{text}");
        assert!(lines[ROWS].starts_with("  0 ┤•") && text.ends_with("• up   + spot"), "{text}");
        assert!(!text.contains('\x1b') && chart.terminal(true).contains('\x1b'));
    }
}
