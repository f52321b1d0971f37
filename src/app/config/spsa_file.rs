//! Parameters as OpenBench and Fishtest list them for SPSA.

use serde_json::{Value, json};

use crate::error::{At, Result, refuse};
use crate::json::Object;
use crate::names::{excerpt, fold};

/// The `[parameters]` table that `text` gives.
pub(super) fn parse(text: &str) -> Result<Object> {
    let is_data = |(_, line): &(usize, &str)| {
        !line.trim_matches([',', ';']).is_empty() && !line.starts_with('#')
    };
    let mut table = Object::new();
    for (order, (number, line)) in
        (1..).zip(text.lines().map(str::trim)).filter(is_data).enumerate()
    {
        let separator =
            ['\t', ';', ',', '|'].into_iter().find(|&own| line.matches(own).count() >= 3);
        let fields =
            line.split(|mark: char| separator.map_or(mark.is_whitespace(), |own| own == mark));
        let fields = fields.map(|field| field.trim().trim_matches('"').trim());
        let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
        let data = fields.iter().filter(|own| number_in(own).is_some() || kind_in(own).is_some());
        let is_heading = fields.is_empty() || (order == 0 && data.count() < 2);
        if !is_heading {
            let entry = entry(&fields[1..]).at(format_args!("line {number}"))?;
            if table.insert(fields[0].into(), entry).is_some() {
                refuse!("line {number}: `{}` is given twice", excerpt(fields[0]));
            }
        }
    }
    Ok(table)
}

/// A comma that is still in a field is a decimal one.
fn number_in(field: &str) -> Option<f64> {
    field.replace(',', ".").replace('−', "-").parse().ok().filter(|own: &f64| own.is_finite())
}

/// Whether this is the word for an integer, if it is a type's.
fn kind_in(field: &str) -> Option<bool> {
    ["float", "int"].iter().position(|&own| own == fold(field)).map(|index| index == 1)
}

fn entry(fields: &[&str]) -> Result<Value> {
    let kind = fields.first().and_then(|own| kind_in(own));
    let numbers: Option<Vec<f64>> =
        fields.iter().skip(kind.iter().count()).map(|own| number_in(own)).collect();
    let Some(&[start, min, max, c_end, _]) = numbers.as_deref() else {
        refuse!(
            "expected `name, int, start, min, max, c_end, r_end` as OpenBench has it, or \
             `name,start,min,max,c_end,r_end` as Fishtest has"
        );
    };
    let integer = kind.unwrap_or([start, min, max].iter().all(|own| own.fract() == 0.0));
    // The customary c_end is a twentieth of the range, and our usual step a tenth.
    Ok(json!({"min": min, "max": max, "start": start, "step": 2.0 * c_end, "integer": integer}))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_and_a_spreadsheets_give_the_same_table() {
        let table = json!({"Pawn Value": {"min": 0.0, "max": 200.0, "start": 90.0, "step": 5.0, "integer": true}});
        for text in [
            "Pawn Value, int, 90.0, 0.0, 200.0, 2.5, 0.002",
            "# mine\n\nPawn Value,,90,0,200,2.5,0.0020\n",
            "name;type;start;min;max;c_end;r_end\n\"Pawn Value\";INT;90;0;200;2,5;0,002;\n;;;",
        ] {
            assert_eq!(Value::from(parse(text).unwrap()), table, "{text}");
        }
        assert!(parse("a,1,0,2,1,1\nb,1,0,2").unwrap_err().to_string().starts_with("line 2"));
    }
}
