//! Output as a terminal shows it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::fixed;

/// A colour or a movement, a window's title or a link, and a choice of characters (ECMA-48).
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    fixed(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
});

/// Text without its escape codes, and with ASCII's minus.
pub(super) struct Plain {
    pub(super) text: String,
    /// Where only a change of colour sets a number apart from what comes before it.
    seams: Vec<usize>,
}

impl Plain {
    pub(super) fn new(output: &str) -> Self {
        let (mut text, mut seams) = (String::new(), Vec::new());
        for piece in ESCAPE.split(output) {
            let piece = piece.replace(['−', '–', '‐', '‑', '﹣', '－'], "-");
            let is_seam = matches!(
                (text.chars().next_back(), piece.chars().next()),
                (Some('0'..='9'), Some('-'))
                    | (Some('a'..='z' | 'A'..='Z' | '_'), Some('-' | '0'..='9'))
            );
            if is_seam {
                seams.push(text.len());
            }
            text += &piece;
        }
        Self { text, seams }
    }

    /// A `part` of the text, with a space at each seam.
    pub(super) fn spaced(&self, part: Range<usize>) -> String {
        let (mut spaced, mut from) = (String::new(), part.start);
        let first = self.seams.partition_point(|&seam| seam <= part.start);
        for &seam in self.seams[first..].iter().take_while(|&&seam| seam < part.end) {
            spaced += &self.text[from..seam];
            spaced.push(' ');
            from = seam;
        }
        spaced + &self.text[from..part.end]
    }

    pub(super) fn all_spaced(&self) -> String {
        self.spaced(0..self.text.len())
    }
}
