//! The course's Lisp: `#2A((T NIL …) …)` with the bottom row first, and a list such as `(T I L L)`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{board_of, pieces_of};
use crate::error::{At, Result, refuse};
use crate::games::tetris::State;
use crate::names;
use crate::warnings::Notes;

static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r";.*|#\|(?s:.*?)\|#").expect("the pattern is valid"));

pub(super) fn is_lisp(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("#2a") || text.contains(" nil") && text.contains("((")
}

/// A list with no list inside it.
struct Innermost {
    place: String,
    atoms: Vec<String>,
    is_row: bool,
}

/// The innermost lists, so that a call or a `setf` around the data does no harm.
fn innermost_lists(text: &str, notes: &mut Notes) -> Result<Vec<Innermost>> {
    let text =
        COMMENT.replace_all(text, |found: &Captures<'_>| found[0].replace(|c| c != '\n', " "));
    let (mut lists, mut open, mut depth) = (Vec::new(), None::<Innermost>, 0usize);
    // An atom beside lists is a function's name or the like, unless it is inside the array.
    let mut skip = |atom: &str, place: &str, is_in_array: bool| {
        let atom = names::excerpt(atom);
        if is_in_array {
            refuse!("{place}: `{atom}` is in the array, but in none of its rows");
        }
        notes.add(|| format!("{place}: skipped `{atom}`"));
        Ok(())
    };
    let (mut array_depth, mut array_comes) = (None, false);
    for (index, line) in text.lines().enumerate() {
        let (code, place) = (line.to_lowercase(), format!("line {}", index + 1));
        for token in code
            .replace('(', " ( ")
            .replace(')', " ) ")
            .split(|c: char| c.is_whitespace() || ",'".contains(c))
        {
            match token {
                "" => {}
                "#2a" => array_comes = true,
                "(" => {
                    if let Some(Innermost { place, atoms, is_row }) =
                        open.filter(|list| !list.atoms.is_empty())
                    {
                        skip(&atoms.join(" "), &place, is_row)?;
                    }
                    let (place, is_row) = (place.clone(), array_depth.is_some());
                    open = (!array_comes).then_some(Innermost { place, atoms: Vec::new(), is_row });
                    array_depth = array_depth.or(std::mem::take(&mut array_comes).then_some(depth));
                    depth += 1;
                }
                ")" if depth == 0 => refuse!("{place}: this `)` closes nothing"),
                ")" => {
                    lists.extend(open.take());
                    depth -= 1;
                    array_depth.take_if(|start| *start == depth);
                }
                atom => match &mut open {
                    Some(list) => list.atoms.push(atom.into()),
                    None => skip(atom, &place, array_depth.is_some())?,
                },
            }
        }
    }
    if depth > 0 {
        refuse!("a `(` is never closed; the file may be cut off");
    }
    Ok(lists)
}

pub(super) fn parse(text: &str, notes: &mut Notes) -> Result<State> {
    let (rows, others): (Vec<_>, Vec<_>) =
        innermost_lists(text, notes)?.into_iter().partition(|list| list.is_row);
    if rows.is_empty() && others.len() > 1 {
        refuse!("write the board as an array, #2A((T NIL …) …), with its bottom row first");
    }
    let mut texts = Vec::new();
    for (index, row) in rows.iter().enumerate().rev() {
        let place = format!("{}, row {index}", row.place);
        if let Some(odd) = row.atoms.iter().find(|atom| *atom != "t" && *atom != "nil") {
            refuse!("{place}: `{}` is not a cell; use T or NIL", names::excerpt(odd));
        }
        texts.push((
            place,
            row.atoms.iter().map(|atom| if atom == "t" { '#' } else { '.' }).collect::<String>(),
        ));
    }
    let board = board_of(texts.iter().map(|(place, text)| (place.clone(), text.as_str())))?;
    // A state's list of placed pieces is empty, and so says nothing.
    let has_pieces = others.iter().any(|list| !list.atoms.is_empty());
    let others: Vec<_> =
        others.into_iter().filter(|list| !has_pieces || !list.atoms.is_empty()).collect();
    let [list] = &others[..] else {
        refuse!(
            "expected one list of pieces such as (T I L L) beside the array, but found {}",
            others.len()
        );
    };
    Ok(State::new(board, &pieces_of(&list.atoms.join(" ")).at(&list.place)?))
}
