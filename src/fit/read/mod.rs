//! Reading rows: `LABEL [qid:GROUP] name:value …`, or CSV with a header.
//!
//! The text is cut into pieces, which are parsed side by side and collected in order.

mod batch;
mod collector;
mod columns;
mod label;
mod layout;
mod pairs;
mod split;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

use std::io::{BufRead, BufReader, Read};

use self::collector::Collector;
pub(crate) use self::columns::Columns;
use self::layout::Layout;
pub(crate) use self::vocabulary::Vocabulary;
use super::{Loss, Rows};
use crate::error::{At, Error, Result, refuse};
use crate::lines::Typed;
use crate::warnings::noting;
use crate::{limits, parallel};

const PIECE_BYTES: u64 = 1 << 19;
/// The pieces that are parsed at once, for each thread.
const PIECES_PER_THREAD: usize = 8;

/// Gathers the rows of any number of sources.
pub(crate) struct Reader {
    loss: Loss,
    columns: Columns,
    collector: Collector,
}

impl Reader {
    pub(crate) fn new(loss: Loss, columns: Columns, vocabulary: Vocabulary) -> Self {
        let collector = Collector::new(loss, vocabulary.ignoring(&columns.ignored));
        Self { loss, columns, collector }
    }

    /// Adds the rows of `source`. Errors and warnings begin with its `name`.
    pub(crate) fn read(&mut self, name: &str, source: impl Read + Send) -> Result<()> {
        let mut text = BufReader::new(Typed::new(source));
        let mut pieces = next_pieces(&mut text).at(name)?;
        let Some(first) = pieces.first_mut() else { refuse!("{name}: it has no rows") };
        let (layout, heading) =
            noting(name, |notes| Layout::detect(first, &self.columns, notes)).at(name)?;
        if let Layout::Columns(header) = &layout {
            for column in header.names() {
                self.collector.vocabulary.meet(column);
            }
        }
        self.collector.begin(name, first[..heading].matches('\n').count());
        first.drain(..heading);

        let (loss, mut batches) = (self.loss, Vec::new());
        while !(pieces.is_empty() && batches.is_empty()) {
            let collect_and_read = || {
                for batch in batches {
                    self.collector.add(batch)?;
                }
                next_pieces(&mut text)
            };
            let parse = || parallel::map(&pieces, |piece| layout.parse(piece, loss));
            let (read, parsed) = rayon::join(collect_and_read, parse);
            (pieces, batches) = (read.at(name)?, parsed);
        }
        self.collector.end().at(name)
    }

    pub(crate) fn finish(self) -> Result<Rows> {
        self.collector.finish()
    }
}

/// Each is whole lines, with their ends.
fn next_pieces(text: &mut impl BufRead) -> Result<Vec<String>> {
    let mut pieces = Vec::new();
    while pieces.len() < PIECES_PER_THREAD * rayon::current_num_threads() {
        let mut piece = Vec::with_capacity(PIECE_BYTES as usize + 4096);
        text.take(PIECE_BYTES).read_to_end(&mut piece).map_err(Error::input)?;
        let rest = text.take(limits::ROW_BYTES as u64).read_until(b'\n', &mut piece);
        if rest.map_err(Error::input)? == limits::ROW_BYTES {
            refuse!("a line is longer than the limit of {} MB", limits::ROW_BYTES >> 20);
        }
        match piece.last() {
            None => break,
            Some(b'\n') => {}
            Some(_) => piece.push(b'\n'),
        }
        pieces.push(String::from_utf8(piece).map_err(Error::input)?);
    }
    Ok(pieces)
}
