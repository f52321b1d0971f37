use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

/// The value of the first formula, where `a` is 3 and `max_b` is −2.
fn first(table: Value) -> Result<f32> {
    let formulas = Formulas::read(table.as_object().unwrap(), &["a", "max_b"])?.weighted(&[1.0]);
    Ok(formulas.values(|input| [3.0, -2.0][input]).next().unwrap().1)
}

#[test]
fn formulas_mean_what_they_do_in_mathematics() {
    for (text, value) in [
        ("1 + a*2 - 8/4/2", 6.0),
        ("a - 1 - 1", 1.0),
        ("-a^2 + (-a) ** 2 - -1", 1.0),
        ("MIN(max(A - max_b, 0), 4, 9)", 4.0),
        ("abs(max_b) * .5e1", 10.0),
        ("(a > 2) + (a >= 4) + (a == 3) + (a != 3) + (a < 1 + 3) + (a <= 2)", 3.0),
        ("a / (a - 3)", 0.0),
        ("1e12^8 * max_b / 1e-30", -LARGEST),
        ("sqrt(a + 6) + (a + 1)^1.5 + 32 ** 0.2", 13.0),
        ("max_b^-1 + max_b^a + 2^(a + 7)", 1015.5),
        ("log(a) - LN(3) + log(1)", 0.0),
        ("sqrt(max_b) + max_b^0.3 + max_b^2.5 + log(max_b) + log(0) + 0^-1 + 0^0", 1.0),
        ("max_b^1001", -LARGEST),
    ] {
        assert_eq!(first(json!({"f": text})), Ok(value), "{text}");
    }
    assert_eq!(first(json!({"f": "g * g", "g": "a + h", "h": 1})), Ok(16.0));
}

#[test]
fn what_has_no_value_is_named() {
    let long_sum: String = (0..400).map(|number| format!("+{number}")).collect();
    for (table, words) in [
        (json!({"f": "g", "g": "1 + f"}), "f: g: `f` is defined by itself"),
        (json!({"f": "max_c"}), "did you mean `max_b`"),
        (json!({"f": "a +"}), "ends too early"),
        (json!({"f": "1 < a < 5"}), "from `< 5` on"),
        (json!({"f": "sin(a)"}), "from `(a)` on"),
        (json!({"f": "a^2^3"}), "cannot be read"),
        (json!({"f": "1e99"}), "above 1e12"),
        (json!({"f": "(".repeat(1000)}), "nesting"),
        (json!({"f": long_sum}), "numbers and operations"),
        (json!({"A": "1"}), "a name already"),
        (json!({"my-f": "1"}), "cannot be a name"),
    ] {
        let error = first(table).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_requirement_is_exact_and_says_by_how_much_it_holds() {
    let read = |text| Requirement::read(text, |name| Ok(usize::from(name == "b[1]")));
    let (sum, at) =
        (read("a + b[1]^2 <= 0.1").unwrap(), |a: f64| move |index: usize| [a, 0.0][index]);
    assert!(sum.holds(at(0.1)) && !sum.holds(at(0.1 + 1e-12)));
    assert_eq!(sum.margin(at(2.1)), Some(-2.0));
    assert_eq!(read("(a > 0) + (a < -1)").unwrap().margin(at(1.0)), None);
    assert!(read("a - 1").unwrap_err().to_string().contains("compares nothing"));
}

proptest! {
    #![proptest_config(crate::seed::property_tests(2000))]

    #[test]
    fn only_a_digit_or_an_operator_changes_a_formula(at in 0..=15usize, damage in "[ -~]") {
        let mut text = String::from("max(a, 1) * 120");
        text.insert_str(at, &damage);
        let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".eE+-*/^<>".contains(mark));
        prop_assert!(first(json!({"f": text})).ok().is_none_or(|value| value == 360.0) || is_explained, "{}", text);
    }

    #[test]
    fn a_product_of_shifted_values_rounds_step_by_step(x in 0.0..9.0f32, y in 0.0..9.0f32) {
        let (a, b) = (3.0f32, -2.0f32);
        for (text, value) in [
            (format!("(a - {x}) * (max_b + {y})"), (a - x) * (b + y)),
            (format!("({x} - a) * (max_b - {y})^2"), (x - a) * ((b - y) * (b - y))),
            (format!("(a - {x}) * max_b + (a - {x})"), (a - x) * b + (a - x)),
            // The first factor is held to the largest value before it is multiplied.
            (format!("(1e12 + 1e12) * ({x} / 16)"), LARGEST * (x / 16.0)),
        ] {
            prop_assert_eq!(first(json!({"f": text})), Ok(value), "{}", text);
        }
    }

    #[test]
    fn any_text_is_refused_or_finite(text in r"(a|max_b|0|1e12|1e-40|[-+*/(),<é ]|\^8|\^|min\(|abs\(|log\(|sqrt\(){0,9}") {
        let value = first(json!({"f": text}));
        prop_assert!(value.ok().is_none_or(f32::is_finite));
    }
}
