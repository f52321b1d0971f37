//! The tokens of PGN's import format. Every character but a space, a comma or a dot is in one.

use std::sync::LazyLock;

use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let tag = r#"\[\s*\w+\s*"(?:[^"\\\n]|\\.)*"\s*\]"#;
    // Not every program escapes the quotes and backslashes in a tag.
    let brackets = r"\[[^\[\]\n]*\]";
    // One that is never closed takes the rest, or each later brace would search it again.
    let comment = r"\{[^}]*\}?|[;%].*|(?m:^[ \t]*#.*)";
    let en_passant = r"[\w+#]*?e\.p\.?";
    let word = r"\$\d+|[^\s,.…(){}\[\];$*]+";
    Regex::new(&[tag, brackets, comment, en_passant, word, r"[^\s,.…]"].join("|"))
        .expect("the pattern is valid")
});
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Tag {
        name: &'a str,
        value: &'a str,
    },
    Number(u32),
    /// Without its annotations. Any unknown word is taken for one, and so is refused.
    Move(&'a str),
    Result,
    VariationStart,
    VariationEnd,
    /// A comment or an annotation.
    Remark,
    UnclosedComment,
    /// What the standard has no place for, but cannot be a move.
    Aside,
}

impl Kind<'_> {
    /// Whether it shows where games start or end.
    pub(super) fn marks_a_game(self) -> bool {
        matches!(self, Self::Tag { .. } | Self::Number(_) | Self::Result)
    }
}

pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) text: &'a str,
    pub(super) line: usize,
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut line, mut counted_to) = (1, 0);
    TOKEN.find_iter(text).map(move |found| {
        line += text[counted_to..found.start()].matches('\n').count();
        counted_to = found.start();
        let before = text[..found.start()].chars().next_back().unwrap_or('\n');
        let text = found.as_str().trim();
        Token { kind: kind_of(text, before), text, line }
    })
}

fn kind_of(text: &str, before: char) -> Kind<'_> {
    if let Some(inside) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return in_brackets(inside.trim());
    }
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match text {
        "(" => Kind::VariationStart,
        ")" => Kind::VariationEnd,
        _ if RESULTS.contains(&text) => Kind::Result,
        _ if is_digits(text) => Kind::Number(text.parse().unwrap_or(u32::MAX)),
        _ if text.strip_prefix('$').is_some_and(is_digits) => Kind::Remark,
        _ if text.starts_with('{') && !text.ends_with('}') => Kind::UnclosedComment,
        // A comment that holds a tag has lost its brace, and with it a game.
        _ if text.starts_with('{') && text.contains("\"]\n") => Kind::Aside,
        _ if text.starts_with('{') => Kind::Remark,
        _ if text.starts_with(['%', '#']) && before == '\n' => Kind::Remark,
        _ if text.starts_with(';') && before.is_whitespace() => Kind::Remark,
        _ if text.trim_matches(';').is_empty() => Kind::Remark,
        // A spreadsheet puts semicolons between moves.
        _ if text.starts_with(['%', ';']) => Kind::Aside,
        _ => {
            let mut word = text.trim_end_matches(['!', '?', '+', '#']);
            for en_passant in ["e.p.", "e.p", "ep"] {
                word = word.strip_suffix(en_passant).unwrap_or(word);
            }
            if word.is_empty() { Kind::Remark } else { Kind::Move(word) }
        }
    }
}

fn in_brackets(text: &str) -> Kind<'_> {
    let name_end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, value) = (&text[..name_end], text[name_end..].trim());
    if value.starts_with('"') && !name.is_empty() || name.eq_ignore_ascii_case("FEN") {
        Kind::Tag { name, value: value.trim_matches('"') }
    } else if text.starts_with('%') {
        Kind::Remark
    } else {
        Kind::Aside
    }
}
