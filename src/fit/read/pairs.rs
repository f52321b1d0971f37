//! Rows in LIBSVM's form, with names or numbers: `LABEL [qid:GROUP] name:value … [# comment]`.

use rustc_hash::FxHashMap;

use super::batch::{self, Batch, Row};
use super::label::Label;
use super::words::{Word, words};
use crate::error::{Result, refuse};
use crate::fit::Loss;
use crate::names::excerpt;
use crate::seed;

#[derive(Clone, Copy)]
pub(super) struct Pairs {
    /// What parts the words besides white space: a comma, a semicolon or just a space.
    separator: u8,
}

impl Pairs {
    /// The form of `line`, if it is such a row, even a faulty one.
    pub(super) fn of_row(line: &str) -> Option<Self> {
        let first = line.split_whitespace().next()?;
        let marked = |&mark: &u8| {
            first
                .split_once(char::from(mark))
                .is_some_and(|(_, rest)| rest.is_empty() || rest.contains(':'))
        };
        let pairs = Self { separator: [b',', b';'].into_iter().find(marked).unwrap_or(b' ') };
        let words: Vec<&str> = words(line, pairs.separator).map(|word| word.text).collect();
        let (label, rest) = words.split_first()?;
        let is_pair = |word: &&str| {
            word.rsplit_once(':').is_some_and(|(_, value)| batch::number(value).is_some())
        };
        let is_row = if Label::is_one(label) {
            rest.first().is_none_or(|word| word.contains(':')) || rest.iter().any(is_pair)
        } else {
            words.last().is_some_and(is_pair) && rest.iter().all(is_pair)
        };
        is_row.then_some(pairs)
    }

    pub(super) fn parse(self, text: &str, loss: Loss) -> Batch {
        let mut parser = Parser::default();
        parser.batch.entries.reserve(text.len() / 6);
        for line in text.split_terminator('\n') {
            parser.batch.lines += 1;
            if let Err(error) = parser.add_row(words(line, self.separator), loss) {
                parser.batch.fault = Some((parser.batch.lines, error));
                break;
            }
        }
        parser.batch
    }
}

#[derive(Default)]
struct Parser<'a> {
    batch: Batch,
    /// Each name's number. One that fits in a word is kept as that, which is quicker to compare.
    short_names: FxHashMap<u64, u32>,
    long_names: FxHashMap<&'a str, u32>,
    /// For each feature, the entries up to its latest.
    places: Vec<usize>,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn add_row(&mut self, mut words: impl Iterator<Item = Word<'a>>, loss: Loss) -> Result<()> {
        let Some(label) = words.next() else { return Ok(()) };
        // Files that were joined keep their byte-order marks.
        let label = Label::read(label.text.trim_start_matches('\u{feff}'), loss)?;
        let (start, mut group, mut has_repeats) = (self.batch.entries.len(), None, false);
        for word in words {
            let (name, value) = match word.halves() {
                Some((name, group_name)) if name.eq_ignore_ascii_case("qid") => {
                    if group.replace(seed::hash(group_name.as_bytes())).is_some() {
                        refuse!("it has `qid:` twice");
                    }
                    continue;
                }
                Some((name, value))
                    if let Some(value) = batch::plain_value(value)
                        && !name.is_empty() =>
                {
                    (name, value)
                }
                _ => other_pair(word.text)?,
            };
            let feature = self.number_of(name, word.packed(name.len()));
            if value != 0.0 {
                self.batch.entries.push((feature, value));
                let latest = &mut self.places[feature as usize];
                has_repeats |= std::mem::replace(latest, self.batch.entries.len()) > start;
            }
        }
        if has_repeats {
            self.add_up_repeats(start);
        }
        let (line, end) = (self.batch.lines, self.batch.entries.len());
        self.batch.rows.push(Row { line, label, group, end });
        Ok(())
    }

    #[inline(always)]
    fn number_of(&mut self, name: &'a str, packed: Option<u64>) -> u32 {
        let known = match packed {
            Some(word) => self.short_names.get(&word),
            None => self.long_names.get(name),
        };
        known.copied().unwrap_or_else(|| self.add_name(name, packed))
    }

    #[cold]
    fn add_name(&mut self, name: &'a str, packed: Option<u64>) -> u32 {
        let number = self.places.len() as u32;
        match packed {
            Some(word) => self.short_names.insert(word, number),
            None => self.long_names.insert(name, number),
        };
        self.batch.names.push((name.into(), self.batch.lines));
        self.places.push(0);
        number
    }

    /// A program may print a feature once for each piece that has it.
    fn add_up_repeats(&mut self, start: usize) {
        let row = self.batch.entries.split_off(start);
        row.iter().for_each(|&(feature, _)| self.places[feature as usize] = 0);
        let mut sums: Vec<(u32, f32)> = Vec::new();
        for (feature, value) in row {
            let place = &mut self.places[feature as usize];
            if *place == 0 {
                sums.push((feature, 0.0));
                *place = sums.len();
            }
            sums[*place - 1].1 += value;
        }
        sums.iter().for_each(|&(feature, _)| self.places[feature as usize] = 0);
        self.batch.entries.extend(sums.into_iter().filter(|&(_, value)| value != 0.0));
    }
}

/// The name and the value in a `word` that has a colon in its name, a switch or a fault.
#[cold]
fn other_pair(word: &str) -> Result<(&str, f32)> {
    match word.rsplit_once(':') {
        Some((name, value)) if !name.is_empty() => Ok((name, batch::value(name, value)?)),
        _ => refuse!("expected name:value, such as holes:3, not `{}`", excerpt(word)),
    }
}
