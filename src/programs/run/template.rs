//! Text with placeholders such as `{depth}`.

use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::names;

/// Literal text, and the indices of the names that stand between.
#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    pieces: Vec<(String, usize)>,
    end: String,
}

/// What must be meant as a placeholder, with or without Python's format: `{depht}`, `{x:.2f}`.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[[:alpha:]_][\w.-]*(:[\d.]*[a-z])?$").expect("the pattern is valid")
});

impl Template {
    /// `{{` and `}}` are braces. So is one that is plainly no placeholder, as in `{"a": {a}}`, so
    /// that JSON works as it is.
    pub(super) fn parse(text: &str, known: &[String]) -> Result<Self> {
        let (mut template, mut rest) = (Self::default(), text);
        // For each brace that is open, whether it was doubled. Its partner is then doubled too.
        let mut open: Vec<bool> = Vec::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = (&rest[at..=at], &rest[at + 1..]);
            template.end += &rest[..at];
            let inside =
                after.find(['{', '}']).filter(|&end| brace == "{" && after[end..].starts_with('}'));
            if let Some(end) = inside
                && let Some(index) = placeholder(&after[..end], known)?
            {
                template.pieces.push((std::mem::take(&mut template.end), index));
                rest = &after[end + 1..];
                continue;
            }
            let mut is_doubled = after.starts_with(brace);
            match brace {
                "{" => open.push(is_doubled),
                _ => is_doubled &= open.pop().unwrap_or(true),
            }
            template.end += brace;
            rest = &after[usize::from(is_doubled)..];
        }
        template.end += rest;
        Ok(template)
    }

    /// The index of each placeholder among the known names.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().map(|&(_, index)| index)
    }

    pub(super) fn fill(&self, mut value: impl FnMut(usize) -> String) -> String {
        let filled = self.pieces.iter().map(|(text, index)| format!("{text}{}", value(*index)));
        filled.collect::<String>() + &self.end
    }
}

fn placeholder(name: &str, known: &[String]) -> Result<Option<usize>> {
    let is_known = known.iter().any(|own| own == name.trim());
    if !is_known && !NAME.is_match(name) {
        return Ok(None);
    }
    names::position("placeholder", name.trim(), known)
        .map(Some)
        .map_err(|error| Error::input(format_args!("{error} (for a brace itself, write {{{{)")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn filled(text: &str) -> Result<String> {
        let template = Template::parse(text, &["x".into(), "King Safety".into()])?;
        Ok(template.fill(|index| ["7", "{x}"][index].into()))
    }

    #[test]
    fn json_means_the_same_with_its_braces_doubled_or_not() {
        for text in [r#"{"a": {"b": {x}}}"#, r#"{{"a": {{"b": {X}}}}}"#] {
            assert_eq!(filled(text).unwrap(), r#"{"a": {"b": 7}}"#);
        }
        assert_eq!(filled("{{x}} {{{x}}} { x } {King Safety} {}").unwrap(), "{x} {7} 7 {x} {}");
    }

    #[test]
    fn what_looks_like_a_placeholder_must_be_one() {
        for text in ["{y}", "${HOME}", "{x:.2f}"] {
            assert!(filled(text).unwrap_err().to_string().contains("unknown placeholder"));
        }
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn doubling_every_brace_gives_any_text_back(text in "[{}xé ]{0,12}") {
            prop_assert_eq!(filled(&text.replace('{', "{{").replace('}', "}}")), Ok(text));
        }
    }
}
