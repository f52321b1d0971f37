//! Batches, in their order, made into cases and dealt to training or held out.

use super::batch::{Batch, Row};
use super::label::Label;
use super::split::Split;
use super::vocabulary::Vocabulary;
use crate::error::{At, Result, refuse};
use crate::fit::block::{Entry, Packer};
use crate::fit::{Loss, Rows, merge_entries};
use crate::warnings::{warn, warn_once_about};
use crate::{limits, seed};

/// What a label of −1 is kept as, until it is known what 0 means.
const SIGNED_LOSS: f64 = -1.0;

pub(super) struct Collector {
    loss: Loss,
    pub(super) vocabulary: Vocabulary,
    split: Split,
    training: Packer,
    held_out: Packer,
    rows: u64,
    entries: u64,
    source: Source,
    /// The moves of the choice that is being read.
    choice: Option<Choice>,
    /// Where a result first shows that they run from −1, and where one shows that they run from 0.
    signed_at: Option<String>,
    unsigned_at: Option<String>,
}

#[derive(Default)]
struct Source {
    name: String,
    number: u64,
    /// The lines before the next batch.
    lines: usize,
    /// The line of the header, or the one before the first row.
    heading: usize,
    has_rows: bool,
    has_minus_one: bool,
    first_zero: Option<usize>,
}

struct Choice {
    group: u64,
    line: usize,
    moves: Vec<(f64, Vec<Entry>)>,
}

impl Collector {
    pub(super) fn new(loss: Loss, vocabulary: Vocabulary) -> Self {
        Self {
            loss,
            vocabulary,
            split: Split::default(),
            training: Packer::default(),
            held_out: Packer::default(),
            rows: 0,
            entries: 0,
            source: Source::default(),
            choice: None,
            signed_at: None,
            unsigned_at: None,
        }
    }

    /// Starts on a source whose rows come after this many lines of `heading`.
    pub(super) fn begin(&mut self, name: &str, heading: usize) {
        let number = self.source.number + 1;
        self.source =
            Source { name: name.into(), number, lines: heading, heading, ..Source::default() };
    }

    pub(super) fn add(&mut self, batch: Batch) -> Result<()> {
        let before = self.source.lines;
        let mut indices = Vec::with_capacity(batch.names.len());
        for (name, line) in &batch.names {
            let line = if *line == 0 { self.source.heading } else { before + line };
            indices.push(self.vocabulary.index(name).at(format_args!("line {line}"))?);
        }
        self.rows += batch.rows.len() as u64;
        self.entries += batch.entries.len() as u64;
        limits::within("the number of rows", self.rows, 0..=limits::ROWS)?;
        limits::within("the number of values", self.entries, 0..=limits::ROW_VALUES)?;

        let (mut start, mut entries) = (0, Vec::new());
        for row in &batch.rows {
            let renumbered = |&(feature, value): &Entry| Some((indices[feature as usize]?, value));
            entries.clear();
            entries.extend(batch.entries[start..row.end].iter().filter_map(renumbered));
            self.add_row(row, before + row.line, &entries)?;
            start = row.end;
        }
        if let Some(line) = batch.first_blank {
            let name = &self.source.name;
            let warning =
                format!("{name}: empty cells count as 0; the first is in line {}", before + line);
            warn_once_about(&format!("{name}: empty cells"), &warning);
        }
        self.source.lines += batch.lines;
        match batch.fault {
            Some((line, error)) => Err(error.at(format_args!("line {}", before + line))),
            None => Ok(()),
        }
    }

    fn add_row(&mut self, row: &Row, line: usize, entries: &[Entry]) -> Result<()> {
        self.source.has_rows = true;
        let label = self.value_of(row.label, line);
        if self.loss != Loss::Choice {
            let fold = self.split.fold_of(row.group);
            let packer = self.packer(fold);
            packer.add_row(label, entries);
            packer.end_case(fold);
            return Ok(());
        }
        let Some(group) = row.group else {
            refuse!(
                "line {line}: --loss choice needs each move's group: `qid:GROUP`, or a `group` column"
            );
        };
        // Each file may number its choices from 1.
        let group = seed::mix(group ^ seed::mix(self.source.number));
        if self.choice.as_ref().is_none_or(|choice| choice.group != group) {
            self.end_choice()?;
            if self.split.has_met(group) {
                refuse!(
                    "line {line}: its group came before, and then others did; keep the moves of \
                     a choice together, and give each choice a group of its own"
                );
            }
        }
        let choice = self.choice.get_or_insert(Choice { group, line, moves: Vec::new() });
        choice.moves.push((label, entries.into()));
        Ok(())
    }

    fn value_of(&mut self, label: Label, line: usize) -> f64 {
        let place = || format!("line {line} of {}", self.source.name);
        match label {
            Label::Zero => {
                self.source.first_zero.get_or_insert(line);
                0.0
            }
            Label::MinusOne => {
                self.signed_at.get_or_insert_with(place);
                self.source.has_minus_one = true;
                SIGNED_LOSS
            }
            Label::Number(value) => {
                if value != 1.0 {
                    self.unsigned_at.get_or_insert_with(place);
                }
                value
            }
        }
    }

    fn packer(&mut self, fold: Option<u8>) -> &mut Packer {
        if fold.is_some() { &mut self.held_out } else { &mut self.training }
    }

    /// Only the differences between moves matter, so each is kept less the first. A feature that
    /// is the same for all is then plainly unseen.
    fn end_choice(&mut self) -> Result<()> {
        let Some(Choice { group, line, moves }) = self.choice.take() else { return Ok(()) };
        let total: f64 = moves.iter().map(|(label, _)| label).sum();
        if total == 0.0 {
            refuse!(
                "line {line}: no move of the group that begins here is labelled 1; the moves of \
                 a choice must be next to each other"
            );
        }
        let first: Vec<Entry> =
            moves[0].1.iter().map(|&(feature, value)| (feature, -value)).collect();
        let fold = self.split.fold_of(Some(group));
        for (label, mut entries) in moves {
            entries.extend(&first);
            merge_entries(&mut entries);
            entries.retain(|&(_, value)| value != 0.0);
            self.packer(fold).add_row(label / total, &entries);
        }
        self.packer(fold).end_case(fold);
        Ok(())
    }

    pub(super) fn end(&mut self) -> Result<()> {
        let Source { name, has_rows, has_minus_one, first_zero, .. } = &self.source;
        if !has_rows {
            refuse!("it has no rows");
        }
        if let Some(line) = first_zero.filter(|_| !has_minus_one) {
            self.unsigned_at.get_or_insert_with(|| format!("line {line} of {name}"));
        }
        self.end_choice()
    }

    pub(super) fn finish(self) -> Result<Rows> {
        self.vocabulary.warn_of_unmet();
        let mut blocks = self.training.finish();
        let training_blocks = blocks.len();
        blocks.extend(self.held_out.finish());
        if blocks.iter().all(|block| block.entry_count() == 0) {
            match self.loss {
                Loss::Choice => refuse!("no feature differs between the moves of any group"),
                _ => refuse!("no row has a feature that is not 0"),
            }
        }
        if let Some(signed) = self.signed_at {
            if let Some(unsigned) = self.unsigned_at {
                refuse!(
                    "results run from -1 in {signed}, but from 0 in {unsigned}; write them all as \
                     1, 0.5 or 0"
                );
            }
            let mut has_draws = false;
            for label in blocks.iter_mut().flat_map(|block| &mut block.labels) {
                *label = (*label - SIGNED_LOSS) / 2.0;
                has_draws |= *label == 0.5;
            }
            if has_draws {
                warn(&format!("{signed} has the result -1, so 0 is read as a draw"));
            }
        }
        let (names, groups) = (self.vocabulary.names, self.split.groups());
        Ok(Rows { loss: self.loss, names, groups, blocks, training_blocks })
    }
}
