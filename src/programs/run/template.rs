//! Text with placeholders such as `{depth}`.

use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Error, Result};
use crate::names;

/// Literal bytes, and the indices of the names that stand between.
#[derive(Clone, Debug, Default)]
pub(super) struct Template {
    pieces: Vec<(Vec<u8>, usize)>,
    end: Vec<u8>,
    /// Whether a doubled brace was read as one.
    pub(super) has_escape: bool,
    /// Whether a lone brace was read as itself.
    pub(super) has_lone_brace: bool,
    /// The first text that looks like a placeholder, but was kept since nothing could escape it.
    pub(super) kept_name: Option<String>,
}

/// What must be meant as a placeholder, with or without Python's format: `{depht}`, `{x:.2f}`.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[[:alpha:]_][\w.-]*(:[\d.]*[a-z])?$").expect("the pattern is valid")
});

impl Template {
    /// A brace that is plainly no placeholder is itself, as in `{"a": {a}}`, so that JSON works as
    /// it is. With `escapes`, `{{` and `}}` are one brace, and an unknown name is an error.
    pub(super) fn parse(text: &[u8], known: &[String], escapes: bool) -> Result<Self> {
        let next_brace = |text: &[u8]| text.iter().position(|byte| b"{}".contains(byte));
        let (mut template, mut rest) = (Self::default(), text);
        // For each brace that is open, whether it was doubled. Its partner is then doubled too.
        let mut open: Vec<bool> = Vec::new();
        while let Some(at) = next_brace(rest) {
            let (brace, after) = (rest[at], &rest[at + 1..]);
            template.end.extend(&rest[..at]);
            if let Some(end) = next_brace(after).filter(|&end| brace == b'{' && after[end] == b'}')
            {
                let name = String::from_utf8_lossy(&after[..end]);
                match placeholder(&name, known) {
                    Ok(Some(index)) => {
                        template.pieces.push((std::mem::take(&mut template.end), index));
                        rest = &after[end + 1..];
                        continue;
                    }
                    Ok(None) => {}
                    Err(error) if escapes => return Err(on_line(error, text, after.len())),
                    Err(_) => drop(template.kept_name.get_or_insert(name.into())),
                }
            }
            let mut is_doubled = escapes && after.first() == Some(&brace);
            match brace {
                b'{' => open.push(is_doubled),
                _ => is_doubled &= open.pop().unwrap_or(true),
            }
            template.has_escape |= is_doubled;
            template.has_lone_brace |= !is_doubled;
            template.end.push(brace);
            rest = &after[usize::from(is_doubled)..];
        }
        template.end.extend(rest);
        Ok(template)
    }

    /// The index of each placeholder among the known names.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().map(|&(_, index)| index)
    }

    pub(super) fn fill_bytes(&self, mut value: impl FnMut(usize) -> String) -> Vec<u8> {
        let mut filled = Vec::new();
        for (text, index) in &self.pieces {
            filled.extend(text);
            filled.extend(value(*index).bytes());
        }
        filled.extend(&self.end);
        filled
    }

    /// For a template that was read from a string.
    pub(super) fn fill(&self, value: impl FnMut(usize) -> String) -> String {
        String::from_utf8_lossy(&self.fill_bytes(value)).into_owned()
    }
}

/// Names the line of the place that has `bytes_left` after it, if `text` has several.
fn on_line(error: Error, text: &[u8], bytes_left: usize) -> Error {
    if !text.contains(&b'\n') {
        return error;
    }
    let line = text[..text.len() - bytes_left].split(|&byte| byte == b'\n').count();
    error.at(format_args!("line {line}"))
}

fn placeholder(name: &str, known: &[String]) -> Result<Option<usize>> {
    let is_known = known.iter().any(|known| known == name.trim());
    if !is_known && !NAME.is_match(name) {
        return Ok(None);
    }
    names::position("placeholder", name.trim(), known).map(Some).map_err(|error| {
        Error::input(format_args!(
            "{error} (for a brace itself, write {{{{, or set brace_escapes = false)"
        ))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn filled(text: &str) -> Result<String> {
        let template = Template::parse(text.as_bytes(), &["x".into(), "King Safety".into()], true)?;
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

    #[test]
    fn without_escapes_every_other_brace_stays() {
        let template = Template::parse(b"{{1, 2}, {3, {x}}} {{x}} {y}", &["x".into()], false);
        let template = template.unwrap();
        assert_eq!(template.fill(|_| "7".into()), "{{1, 2}, {3, 7}} {7} {y}");
        assert_eq!(template.kept_name.as_deref(), Some("y"));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn a_damaged_template_keeps_every_byte_or_says_why_not(
            at in 0..18usize,
            byte in prop_oneof![any::<u8>(), Just(b'{'), Just(b'}')],
        ) {
            let mut text = b"{'\xe9': [{x}], b}\r\n.".to_vec();
            text.insert(at, byte);
            if let Ok(template) = Template::parse(&text, &["x".into()], true) {
                let is_kept = template.fill_bytes(|_| "{x}".into()) == text;
                let is_other_spelling = (8..10).contains(&at) && template.used().count() == 1;
                prop_assert!(is_kept || is_other_spelling || template.has_escape);
            }
        }

        #[test]
        fn doubling_every_brace_gives_any_text_back(text in "[{}xé ]{0,12}") {
            prop_assert_eq!(filled(&text.replace('{', "{{").replace('}', "}}")), Ok(text));
        }
    }
}
