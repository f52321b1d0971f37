//! A bar for each of some named values.

use super::axis::Axis;
use super::svg::{CHARACTER, Canvas, WIDTH, clipped, series_class};
use super::{Figure, paint, short};
use crate::names::one_line;

/// Horizontal bars from zero. Negative ones point left, in a second colour.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bars {
    title: String,
    bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq)]
struct Bar {
    name: String,
    value: f64,
    interval: Option<[f64; 2]>,
}

impl Bars {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.into(), bars: Vec::new() }
    }

    /// Adds a bar. SVG draws its `interval` as a whisker.
    pub(crate) fn with(mut self, name: &str, value: f64, interval: Option<[f64; 2]>) -> Self {
        self.bars.push(Bar { name: clipped(&one_line(name), 72), value, interval });
        self
    }

    fn axis(&self) -> Axis {
        let ends = self.bars.iter().filter_map(|bar| bar.interval).flatten();
        Axis::covering(self.bars.iter().map(|bar| bar.value).chain(ends).chain([0.0]), false)
    }

    fn longest_name(&self) -> usize {
        self.bars.iter().map(|bar| bar.name.chars().count()).max().unwrap_or(0)
    }
}

impl Bar {
    /// Its left and right ends, from 0 to 1.
    fn span(&self, axis: &Axis) -> (f64, f64) {
        let zero = axis.place(0.0).unwrap_or(0.0);
        let tip = axis.place(self.value).unwrap_or(zero);
        (zero.min(tip), zero.max(tip))
    }

    fn colour(&self) -> usize {
        usize::from(self.value < 0.0)
    }
}

impl Figure for Bars {
    fn svg(&self) -> String {
        const PITCH: f64 = 24.0;
        const LONGEST_BESIDE: usize = 32;
        let (mut canvas, axis) = (Canvas::new(&self.title), self.axis());
        // Long names go above their bars, and leave them the width.
        let is_beside = self.longest_name() <= LONGEST_BESIDE;
        let left = if is_beside { 20.0 + CHARACTER * self.longest_name() as f64 } else { 12.0 };
        let at = |place: f64| left + place * (WIDTH - 84.0 - left);
        let mut y = 30.0;
        for bar in &self.bars {
            y += PITCH;
            let ((from, to), value) = (bar.span(&axis), short(bar.value));
            let class = format!(r#"class="bar {}""#, series_class(bar.colour()));
            if is_beside {
                canvas.text("end", (left - 8.0, y + 5.0), &bar.name);
            } else {
                canvas.text("start", (left + 4.0, y + 5.0), &bar.name);
                y += 18.0;
            }
            canvas.rect(&class, [at(from), y - 8.0, at(to) - at(from), 16.0], &value);
            let ends = bar.interval.into_iter().flatten().filter_map(|end| axis.place(end));
            canvas.path("whisker", ends.map(|place| (at(place), y)));
            canvas.text("end", (WIDTH - 12.0, y + 5.0), &value);
        }
        let zero = at(axis.place(0.0).unwrap_or(0.0));
        canvas.path("rule", [(zero, 42.0), (zero, y + 12.0)]);
        canvas.finish(y + PITCH)
    }

    fn terminal(&self, colour: bool) -> String {
        const COLUMNS: f64 = 36.0;
        let (axis, margin) = (self.axis(), self.longest_name());
        let line = |bar: &Bar| {
            let (from, to) = bar.span(&axis);
            let [from, to] = [from, to].map(|place| (place * COLUMNS).round() as usize);
            let blocks = paint(&"█".repeat(to - from), bar.colour(), colour);
            let line = format!("{:margin$} {:>9} {:from$}{blocks}", bar.name, short(bar.value), "");
            format!("\n{}", line.trim_end())
        };
        one_line(&self.title) + &self.bars.iter().map(line).collect::<String>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_of_both_signs_meet_at_zero() {
        let text = Bars::new("T").with("a", -1.0, None).with("b", 3.0, None).terminal(false);
        let (left, right) = ("█".repeat(9), " ".repeat(9) + &"█".repeat(27));
        assert_eq!(text, format!("T\na        -1 {left}\nb         3 {right}"));
    }
}
