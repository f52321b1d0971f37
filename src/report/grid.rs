//! A heat map of a value over two swept numbers.

use super::axis::Axis;
use super::svg::{Canvas, WIDTH};
use super::{Figure, short, with_digits};
use crate::names::one_line;

/// Values by row and column. The first row is drawn at the bottom, and NaN is left blank.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    title: String,
    x_label: String,
    y_label: String,
    xs: Vec<f64>,
    ys: Vec<f64>,
    rows: Vec<Vec<f64>>,
    is_log: bool,
}

impl Grid {
    /// `x` and `y` are a label and the values swept. `rows` has a row for each y.
    pub(crate) fn new(
        title: &str,
        x: (&str, &[f64]),
        y: (&str, &[f64]),
        rows: Vec<Vec<f64>>,
    ) -> Self {
        let (title, x_label, y_label) = (title.into(), x.0.into(), y.0.into());
        Self { title, x_label, y_label, xs: x.1.into(), ys: y.1.into(), rows, is_log: false }
    }

    /// Spreads the colours over orders of magnitude.
    pub(crate) fn log(self, is_log: bool) -> Self {
        Self { is_log, ..self }
    }

    fn scale(&self) -> Axis {
        Axis::covering(self.rows.iter().flatten().copied(), self.is_log)
    }
}

impl Figure for Grid {
    fn svg(&self) -> String {
        let (mut canvas, scale) = (Canvas::new(&self.title), self.scale());
        let (left, top, right) = (72.0, 40.0, WIDTH - 84.0);
        let bottom = top + (60.0 * self.ys.len() as f64).min(300.0);
        let width = (right - left) / self.xs.len() as f64;
        let height = (bottom - top) / self.ys.len() as f64;
        let fill = |heat| {
            let [red, green, blue] = colour_of(heat);
            format!(r##"fill="#{red:02x}{green:02x}{blue:02x}" shape-rendering="crispEdges""##)
        };
        for (row, (&y, values)) in self.ys.iter().zip(&self.rows).enumerate() {
            let middle = bottom - (row as f64 + 0.5) * height;
            if row % (18.0 / height).ceil() as usize == 0 {
                canvas.text("end", (left - 6.0, middle + 5.0), &short(y));
            }
            for (column, (&x, &value)) in self.xs.iter().zip(values).enumerate() {
                let Some(heat) = scale.place(value) else { continue };
                let (edge, [x, y, shown]) =
                    (left + column as f64 * width, [x, y, value].map(short));
                let tip = format!("{} {x}, {} {y}: {shown}", self.x_label, self.y_label);
                // Cells overlap a little, or rounding would leave seams.
                let area = [edge, middle - height / 2.0, width + 0.3, height + 0.3];
                canvas.rect(&fill(heat), area, &tip);
                if width >= 38.0 && height >= 16.0 {
                    let class = if heat < 0.5 { "middle on-dark" } else { "middle on-light" };
                    canvas.text(class, (edge + width / 2.0, middle + 4.0), &with_digits(value, 3));
                }
            }
        }
        let every = (40.0 / width).ceil().max(1.0) as usize;
        for (column, &x) in self.xs.iter().enumerate().step_by(every) {
            canvas.text("middle", (left + (column as f64 + 0.5) * width, bottom + 18.0), &short(x));
        }
        canvas.text("middle", ((left + right) / 2.0, bottom + 40.0), &self.x_label);
        canvas.side_text((top + bottom) / 2.0, &self.y_label);

        let at = |heat: f64| bottom + heat * (top - bottom);
        for heat in (1..=30).map(|step| f64::from(step) / 30.0) {
            let area = [right + 12.0, at(heat), 12.0, (bottom - top) / 30.0];
            canvas.rect(&fill(heat), area, &short(scale.value_at(heat)));
        }
        for (heat, label) in scale.ticks((self.ys.len() + 1).min(6)) {
            canvas.text("start", (right + 29.0, at(heat) + 5.0), &label);
        }
        canvas.finish(bottom + 52.0)
    }

    fn terminal(&self, colour: bool) -> String {
        const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];
        const COLUMNS: usize = 72;
        let scale = self.scale();
        let has_numbers = self.xs.len() * 7 <= COLUMNS + 7;
        let width = if has_numbers { 7 } else { (COLUMNS / self.xs.len()).max(1) };
        let draw = |&value: &f64| {
            let Some(heat) = scale.place(value) else { return format!("{:>width$}", "-") };
            let shade = SHADES[(heat * 4.0).round() as usize];
            let text = if has_numbers {
                format!("{:>6}{}", in_six_columns(value), if colour { ' ' } else { shade })
            } else {
                String::from(if colour { ' ' } else { shade }).repeat(width)
            };
            let ([red, green, blue], ink) = (colour_of(heat), if heat < 0.5 { 97 } else { 30 });
            if colour {
                format!("\x1b[{ink};48;2;{red};{green};{blue}m{text}\x1b[0m")
            } else {
                text
            }
        };
        let [low, high] = [0.0, 1.0].map(|heat| short(scale.value_at(heat)));
        let mut lines =
            vec![one_line(&format!("{}: {low} to {high}", self.title)), one_line(&self.y_label)];
        for (&y, values) in self.ys.iter().zip(&self.rows).rev() {
            lines.push(format!("{:>6} │{}", short(y), values.iter().map(draw).collect::<String>()));
        }
        let every = 7usize.div_ceil(width);
        let label = |&x: &f64| {
            if has_numbers {
                format!("{:>6} ", short(x))
            } else {
                format!("{:1$}", short(x), every * width)
            }
        };
        let labels: String = self.xs.iter().step_by(every).map(label).collect();
        lines.push(format!("{:8}{labels} {}", "", one_line(&self.x_label)));
        lines.join("\n")
    }
}

/// A number in three digits, or in as many as fit.
fn in_six_columns(value: f64) -> String {
    let mut texts = [3, 2].into_iter().map(|digits| with_digits(value, digits));
    texts.find(|text| text.len() <= 6).unwrap_or_else(|| with_digits(value, 1))
}

/// From dark purple to light yellow. The lightness rises all the way, so it reads in grey too.
fn colour_of(heat: f64) -> [u8; 3] {
    const STOPS: [[f64; 3]; 5] = [
        [64.0, 20.0, 96.0],
        [56.0, 84.0, 144.0],
        [32.0, 144.0, 144.0],
        [104.0, 200.0, 104.0],
        [248.0, 232.0, 64.0],
    ];
    let stop = ((heat * 4.0) as usize).min(3);
    let (from, to, share) = (STOPS[stop], STOPS[stop + 1], heat * 4.0 - stop as f64);
    std::array::from_fn(|part| (from[part] + share * (to[part] - from[part])) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_number_loses_digits_to_keep_its_column() {
        let shown = [0.511, 0.00242, -0.00242, -12_345.0, 1.23e-7].map(in_six_columns);
        assert_eq!(shown, ["0.511", "0.0024", "-0.002", "-12.3k", "1.2e-7"]);
    }

    #[test]
    fn the_first_row_is_at_the_bottom_and_a_gap_stays_a_gap() {
        let rows = vec![vec![1.0, 10.0], vec![100.0, f64::NAN]];
        let grid = Grid::new("T", ("a", &[0.0, 1.0]), ("b", &[2.0, 3.0]), rows).log(true);
        let drawn = "T: 1 to 100\nb\n     3 │   100█      -\n     2 │     1     10▒\n";
        assert!(grid.terminal(false).starts_with(drawn), "{}", grid.terminal(false));
        assert!(grid.svg().contains("<title>a 1, b 2: 10</title>"));
    }
}
