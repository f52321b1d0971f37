//! A config's `template`. It is another program's file, so its copies keep every other byte.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::template::Template;
use crate::error::Result;
use crate::files;
use crate::process::TempFile;

pub(super) struct TemplateFile {
    pub(super) template: Template,
    /// What each copy's name ends with.
    ending: String,
    /// Of the usual encodings, only UTF-16 has other bytes for braces and digits.
    utf_16: Option<&'static Encoding>,
}

impl TemplateFile {
    pub(super) fn read(path: &Path, parse: impl Fn(&[u8]) -> Result<Template>) -> Result<Self> {
        let bytes = files::read_bytes(path)?;
        let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let utf_16 = marked.filter(|&encoding| encoding != UTF_8);
        let template = match utf_16 {
            Some(encoding) => parse(encoding.decode_without_bom_handling(&bytes).0.as_bytes())?,
            None => parse(&bytes)?,
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Programs tell a format by its ending, so `weights.json.in` is copied to a `.json`.
        let name = [".in", ".tmpl", ".template"]
            .iter()
            .find_map(|end| name.strip_suffix(end))
            .unwrap_or(&name);
        // A referee may split a player's line at every space.
        let ending = format!("-{}", name.replace(char::is_whitespace, "-"));
        Ok(Self { template, ending, utf_16 })
    }

    pub(super) fn copy(&self, value: impl FnMut(usize) -> String) -> Result<TempFile> {
        let bytes = match self.utf_16 {
            Some(encoding) => {
                let order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                self.template.fill(value).encode_utf16().flat_map(order).collect()
            }
            None => self.template.fill_bytes(value),
        };
        TempFile::new(&self.ending, &bytes)
            .map_err(|error| files::cannot_write(&std::env::temp_dir(), &error))
    }
}
