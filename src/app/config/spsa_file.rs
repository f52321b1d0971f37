//! Parameters as OpenBench and Fishtest list them for SPSA.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::error::{At, Result, refuse};
use crate::json::Object;
use crate::names::{excerpt, fold};
use crate::warnings::Notes;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const FORMS: &str = "expected `name, int, start, min, max, c_end, r_end` as OpenBench has it, or \
                     `name,start,min,max,c_end,r_end` as Fishtest has";
/// The last columns, after the name, the type and the start, which have many names.
const COLUMNS: [&str; 4] = ["min", "max", "c_end", "r_end"];
/// OpenBench moves an integer by at least this much, and so takes a `c_end` of 0 for one.
const LEAST_INTEGER_C: f64 = 0.5;

/// A number such as `1,200` or `1.200`, whose mark may set off thousands or decimals.
static TWO_FACED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[-−+]?[1-9][0-9]{0,2}[.,][0-9]{3}$").expect("the pattern is valid")
});

/// The `[parameters]` table that `text` gives.
pub(super) fn parse(text: &str, notes: &mut Notes) -> Result<Object> {
    let is_data = |line: &str| {
        !fields_of(line, Some(',')).is_empty() && !line.starts_with('#') && !line.starts_with("```")
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Vec<(usize, &str)> =
        lines.filter(|(_, line)| is_data(&line.replace(SEPARATORS, ","))).collect();
    let usual_separator = lines.iter().find_map(|(_, line)| separator_of(line));
    let is_heading = |line: &str| {
        let fields = fields_of(line, separator_of(line).or(usual_separator));
        let values = |fields: &[&str]| fields.iter().filter(|field| is_value(field)).count();
        values(&fields) == 0 && values(&fields_of(line, None)) < 4
    };
    let (headings, rows) =
        lines.split_at(lines.iter().take_while(|(_, line)| is_heading(line)).count());
    for &(number, line) in headings {
        if !is_header(line).at(format_args!("line {number}"))? {
            notes.add(|| format!("line {number}: skipped `{}` as a title", excerpt(line)));
        }
    }

    let rows: Vec<(usize, Vec<&str>)> =
        rows.iter().map(|&(number, line)| (number, fields_of(line, separator_of(line)))).collect();
    let marks =
        DecimalMarks::among(rows.iter().flat_map(|(_, fields)| fields.iter().skip(1).copied()));
    let mut table = Object::new();
    for (number, fields) in &rows {
        let (name, entry) = entry(fields, marks, notes).at(format_args!("line {number}"))?;
        if table.insert(name.into(), entry).is_some() {
            refuse!("line {number}: `{}` is given twice", excerpt(name));
        }
    }
    Ok(table)
}

/// None if only spaces part its fields.
fn separator_of(line: &str) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| line.matches(separator).count() >= 3)
}

fn fields_of(line: &str, separator: Option<char>) -> Vec<&str> {
    let mut is_in_quotes = false;
    let fields = line.split(|mark: char| {
        is_in_quotes ^= mark == '"';
        !is_in_quotes && separator.map_or(mark.is_whitespace(), |separator| separator == mark)
    });
    let fields = fields.map(|field| field.trim().trim_matches('"').trim());
    fields.filter(|field| !field.is_empty()).collect()
}

fn is_value(field: &str) -> bool {
    plain_number(field).is_some() || says_integer(field).is_some()
}

/// Whether a line names the columns. They are read by their places, so it must agree with those.
fn is_header(line: &str) -> Result<bool> {
    let names: Vec<String> = fields_of(line, separator_of(line)).into_iter().map(fold).collect();
    let place_from_end = |column: &str| names.iter().rev().position(|name| name == column);
    let places = COLUMNS.iter().rev().map(|column| place_from_end(column));
    if places.clone().flatten().count() < 2 || names.len() < 6 {
        return Ok(false);
    }
    if places.enumerate().any(|(due, place)| place.is_some_and(|place| place != due)) {
        refuse!("there are other columns, or they are in another order; {FORMS}");
    }
    Ok(true)
}

/// The marks that a file surely uses for decimals.
#[derive(Clone, Copy)]
struct DecimalMarks {
    point: bool,
    comma: bool,
}

impl DecimalMarks {
    fn among<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Self {
        let sure =
            fields.filter(|field| plain_number(field).is_some() && !TWO_FACED.is_match(field));
        let has = |mark: char| sure.clone().any(|field| field.contains(mark));
        Self { point: has('.'), comma: has(',') }
    }

    fn number(self, field: &str) -> Result<f64> {
        let is_in_doubt = if field.contains(',') { self.point || !self.comma } else { self.comma };
        if is_in_doubt && TWO_FACED.is_match(field) {
            refuse!(
                "`{field}` may have thousands or decimals; write it with no mark for thousands"
            );
        }
        match plain_number(field) {
            Some(number) => Ok(number),
            None => refuse!("`{}` is no number; {FORMS}", excerpt(field)),
        }
    }
}

/// A comma that is still in a field is a decimal one.
fn plain_number(field: &str) -> Option<f64> {
    field.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether this is the word for an integer, if it is a type's.
fn says_integer(field: &str) -> Option<bool> {
    ["float", "int"].iter().position(|&name| name == fold(field)).map(|index| index == 1)
}

fn entry<'a>(
    fields: &[&'a str],
    marks: DecimalMarks,
    notes: &mut Notes,
) -> Result<(&'a str, Value)> {
    let (name, said_integer, numbers) = match *fields {
        [name, ..] if says_integer(name).is_some() => refuse!("the name is missing; {FORMS}"),
        [name, kind, ref numbers @ ..] if says_integer(kind).is_some() => {
            (name, says_integer(kind), numbers)
        }
        [name, ref numbers @ ..] => (name, None, numbers),
        [] => refuse!("{FORMS}"),
    };
    let values: Vec<f64> =
        numbers.iter().map(|field| marks.number(field)).collect::<Result<_>>()?;
    let [start, min, max, c_end, _] = values[..] else { refuse!("{FORMS}") };

    let is_whole = [start, min, max].iter().all(|value| value.fract() == 0.0);
    let has_decimals = numbers[..3].iter().any(|field| field.contains(['.', ',']));
    if said_integer.is_none() && is_whole && has_decimals {
        notes.add(|| {
            let name = excerpt(name);
            format!("`{name}` is tuned as a real, since it has decimals; add `int` or `float` to say which")
        });
    }
    let integer = said_integer.unwrap_or(is_whole && !has_decimals);
    let c_end = if integer && c_end == 0.0 { LEAST_INTEGER_C } else { c_end };
    if c_end <= 0.0 {
        refuse!("c_end is {c_end}, but must be above 0");
    }
    // The customary c_end is a twentieth of the range, and our usual step a tenth.
    Ok((
        name,
        json!({"min": min, "max": max, "start": start, "step": 2.0 * c_end, "integer": integer}),
    ))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The table, and the warnings as one text.
    fn read(text: &str) -> Result<(Value, String)> {
        let mut notes = Notes::default();
        Ok((parse(text, &mut notes)?.into(), notes.into_lines().join("\n")))
    }

    #[test]
    fn both_forms_and_a_spreadsheets_give_the_same_table() {
        let table = json!({"Pawn Value": {"min": 0.0, "max": 200.0, "start": 90.0, "step": 5.0, "integer": true}});
        for text in [
            "Pawn Value, int, 90.0, 0.0, 200.0, 2.5, 0.002",
            "# mine\n\nPawn Value,,90,0,200,2.5,0.0020\n",
            "name;type;start;min;max;c_end;r_end\n\"Pawn Value\";INT;90;0;200;2,500;0,002;\n;;;",
            "\"Pawn Value\",90,0,200,\"2,5\",\"0,002\"",
        ] {
            assert_eq!(read(text), Ok((table.clone(), String::new())), "{text}");
        }
    }

    #[test]
    fn numbers_are_as_written() {
        let (table, notes) =
            read("Tune 2026\na,1.0,0.0,2.0,0.1,0.002\nb, int, 1, 0, 2, 0, 0.002").unwrap();
        assert!(table["a"]["integer"] == false && table["b"]["step"] == 1.0, "{table}");
        assert!(
            notes.starts_with("line 1: skipped `Tune 2026` as a title\n`a` is tuned as a real")
        );
    }

    #[test]
    fn what_may_mean_two_things_is_refused_by_its_line() {
        for (text, words) in [
            ("a\t900\t0\t1,200\t20\t0.002", "line 1: `1,200` may have thousands"),
            ("a\t900\t0\t1,200\t20\t1", "`1,200` may have thousands"),
            ("a;900;0;1.200;20;0,002", "`1.200` may have thousands"),
            ("a, 300\nb,1,0,2,1,1", "line 1: "),
            ("a 300\nb 1 0 2 1 1", "line 1: expected"),
            ("a,1,0,2,1,1\nb,1,0,2", "line 2: expected"),
            (",int,1,0,2,1,1", "the name is missing"),
            ("a, float, 1, 0, 2, 0, 1", "c_end is 0"),
            ("name,min,max,start,c_end,r_end\na,0,2,1,1,1", "in another order"),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(2000))]

        #[test]
        fn a_damaged_list_keeps_every_number_or_says_why_not(
            separator in "[,;\t| ]",
            at in any::<prop::sample::Index>(),
            damage in "[ -~\t\n]",
        ) {
            let clean = "a 900 0 1200 20 0.002\nb int 5 1 9 1 0.002".replace(' ', &separator);
            let mut text = clean.clone();
            text.insert_str(at.index(clean.len()), &damage);
            // These make another number, or a comment.
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".,-eE#".contains(mark));
            if let Ok((table, notes)) = read(&text) {
                let entries = |table: &Value| table.as_object().unwrap().values().cloned().collect::<Vec<_>>();
                let is_same = entries(&table) == entries(&read(&clean).unwrap().0);
                prop_assert!(is_same || is_explained || !notes.is_empty(), "{}", text);
                prop_assert!(damage != "," || entries(&table)[0]["max"] != 1.2, "{}", text);
            }
        }
    }
}
