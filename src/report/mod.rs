//! Tables and figures for the terminal, CSV, SVG and HTML. Nothing here knows a game.

mod axis;
mod bars;
mod chart;
mod document;
mod grid;
mod series;
mod svg;
mod table;

pub(crate) use bars::Bars;
pub(crate) use chart::Chart;
pub(crate) use document::{Part, Report};
pub(crate) use grid::Grid;
pub(crate) use series::Series;
pub(crate) use table::{Cell, Table};

use crate::names::one_line;

/// A picture that can be drawn both ways.
pub(crate) trait Figure {
    /// An SVG document, which also stands inline in HTML. It follows the reader's dark mode.
    fn svg(&self) -> String;

    /// Lines of about 80 columns, with no final newline. They read as well without `colour`.
    fn terminal(&self, colour: bool) -> String;
}

/// Figures, each with a name for its file.
pub(crate) type Figures = Vec<(String, Box<dyn Figure>)>;

/// A number in about four significant digits: `0.1235`, `12.5`, `1235`, `123.5k`, `1.2M`.
pub(crate) fn short(value: f64) -> String {
    with_digits(value, 4)
}

fn with_digits(value: f64, digits: i32) -> String {
    let (scaled, suffix) = match value.abs() {
        size if !size.is_finite() => return "-".into(),
        0.0 => return "0".into(),
        ..1e-4 | 1e15.. => {
            let text = format!("{value:.*e}", digits as usize - 1);
            let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
            return format!("{}e{exponent}", without_trailing_zeros(mantissa));
        }
        1e12.. => (value / 1e12, "T"),
        1e9.. => (value / 1e9, "G"),
        1e6.. => (value / 1e6, "M"),
        1e4.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    let decimals = (digits - 1 - libm::log10(scaled.abs()).floor() as i32).max(0) as usize;
    format!("{}{suffix}", without_trailing_zeros(&format!("{scaled:.decimals$}")))
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// `text` as it must be written in HTML or SVG, between tags or in an attribute.
fn escape(text: &str) -> String {
    let text = one_line(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `text` in the terminal colour of the series at `index`, if `colour` is on.
fn paint(text: &str, index: usize, colour: bool) -> String {
    const CODES: [u8; 6] = [34, 33, 32, 31, 35, 36];
    if colour { format!("\x1b[{}m{text}\x1b[0m", CODES[index % CODES.len()]) } else { text.into() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn short_numbers_keep_four_digits() {
        let shown = [0.123456, -12.5, 1234.6, 123_456.0, 1.2e6, 2e-7, f64::NAN].map(short);
        assert_eq!(shown, ["0.1235", "-12.5", "1235", "123.5k", "1.2M", "2e-7", "-"]);
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(200))]

        #[test]
        fn any_numbers_and_any_names_draw_safely(
            values in prop::collection::vec(prop::num::f64::ANY | prop::num::f64::QUIET_NAN, 0..6),
            is_log: bool,
        ) {
            let name = "<script>\x1b$x$";
            let points = || values.iter().copied().zip(values.iter().rev().copied());
            let line = Series::line(name, points()).band(points().map(|(x, y)| (x, x, y)));
            let chart = Chart::new(name, name, name).log_x(is_log).log_y(is_log);
            let chart = chart.with(line).with(Series::line(name, points()));
            let bars = points().fold(Bars::new(name), |bars, (x, y)| bars.with(name, x, Some([x, y])));
            let cells = vec![values.clone(); values.len()];
            let grid = Grid::new(name, (name, &values), (name, &values), cells).log(is_log);
            for figure in [&chart as &dyn Figure, &bars, &grid] {
                let (svg, text) = (figure.svg(), figure.terminal(false));
                prop_assert!(["<script", "NaN", "inf"].iter().all(|bad| !svg.contains(bad)), "{}", svg);
                prop_assert!(!text.contains('\x1b'));
            }
        }
    }
}
