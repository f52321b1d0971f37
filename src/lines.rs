//! Reading lines as they come, from a source that may never end one.

use std::io::{self, BufRead, BufReader, Cursor, Read};

/// Why there is no next line.
#[derive(Debug)]
pub(crate) enum LineError {
    /// It has more than this many bytes. What follows is the rest of it.
    TooLong(usize),
    Unreadable(io::Error),
}

impl From<LineError> for crate::Error {
    fn from(error: LineError) -> Self {
        match error {
            LineError::TooLong(most) => Self::input(format_args!("it is longer than {most} bytes")),
            LineError::Unreadable(error) => Self::input(error),
        }
    }
}

/// Lines of at most `most` bytes, each with its line feed if it had one.
pub(crate) struct Lines<R> {
    source: BufReader<R>,
    most: usize,
    /// Whether a line is all that has come of it, so that none needs an end.
    pub(crate) is_eager: bool,
}

impl<R: Read> Lines<R> {
    /// The lines of a program's output.
    pub(crate) fn new(source: R, most: usize) -> Self {
        Self { source: BufReader::new(source), most, is_eager: false }
    }

    pub(crate) fn source(&mut self) -> &mut R {
        self.source.get_mut()
    }
}

impl<R: Read> Lines<Typed<R>> {
    /// The lines of what a person typed or saved: any line ends, and UTF-16 too.
    pub(crate) fn typed(source: R, most: usize) -> Self {
        Self::new(Typed::new(source), most)
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        let room =
            if self.is_eager { self.source.fill_buf().map(<[u8]>::len) } else { Ok(usize::MAX) };
        let read = |room: usize| {
            self.source.by_ref().take(room.min(self.most + 1) as u64).read_until(b'\n', &mut line)
        };
        match room.and_then(read) {
            Ok(0) => None,
            Ok(length) if length > self.most => Some(Err(LineError::TooLong(self.most))),
            Ok(_) => Some(Ok(encoding_rs::UTF_8.decode(&line).0.into_owned())),
            Err(error) => Some(Err(LineError::Unreadable(error))),
        }
    }
}

/// A source as UTF-8 with Unix line ends. It never waits for more than it must.
pub(crate) struct Typed<R> {
    source: R,
    /// None once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    text: Cursor<String>,
    is_after_return: bool,
}

impl<R> Typed<R> {
    pub(crate) fn new(source: R) -> Self {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        Self { source, decoder, text: Cursor::default(), is_after_return: false }
    }
}

impl<R: Read> Read for Typed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let (true, Some(decoder)) = (self.text.fill_buf()?.is_empty(), &mut self.decoder) {
            let mut bytes = [0; 1 << 15];
            let count = self.source.read(&mut bytes)?;
            // The text has room for any decoding of the bytes, so all are read.
            let mut text = String::with_capacity(3 * count + 16);
            let _ = decoder.decode_to_string(&bytes[..count], &mut text, count == 0);
            self.decoder.take_if(|_| count == 0);
            if self.is_after_return || text.contains('\r') {
                text.retain(|c| {
                    !(std::mem::replace(&mut self.is_after_return, c == '\r') && c == '\n')
                });
                text = text.replace('\r', "\n");
            }
            self.text = Cursor::new(text);
        }
        self.text.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_lines_end_in_any_way_and_a_long_one_is_refused() {
        let text = "\u{feff}a\r\nb\rc\n\ntoo long".encode_utf16().flat_map(u16::to_le_bytes);
        let lines: Vec<_> =
            Lines::typed(&text.collect::<Vec<_>>()[..], 4).map(Result::ok).collect();
        let known = [Some("a\n"), Some("b\n"), Some("c\n"), Some("\n"), None, Some("ong")];
        assert!(lines.iter().map(Option::as_deref).eq(known), "{lines:?}");
    }
}
