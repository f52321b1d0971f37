//! A template is another program's file.

use std::fs;

use super::Project;

/// The copy that the program gets, and the warnings.
fn filled(template: &[u8], keys: &str) -> (Vec<u8>, String) {
    let config = format!(
        "[objective]\nrun = ['sh', '-c', 'cp $0 copy; echo 1', '{{file}}']\ntemplate = 't.in'\n{keys}\n\
         [parameters]\nx = {{ min = 0, max = 9, integer = true }}"
    );
    let project = Project::with(&[("c.toml", &config), ("w.json", r#"{"weights": {"x": 7}}"#)]);
    fs::write(project.path("t.in"), template).unwrap();
    let ran = project.run("eval w.json --config c.toml --games 2");
    assert_eq!(ran.status, 0, "{ran:?}");
    (fs::read(project.path("copy")).unwrap(), ran.err)
}

#[test]
fn doubled_braces_get_a_warning_until_the_config_says_what_they_mean() {
    for (keys, copy, warnings) in [
        ("", "{1, 2}, {3, 7}}", 1),
        ("brace_escapes = true", "{1, 2}, {3, 7}}", 0),
        ("brace_escapes = false", "{{1, 2}, {3, 7}}", 0),
    ] {
        let (bytes, said) = filled(b"{{1, 2}, {3, {x}}}", keys);
        assert_eq!(String::from_utf8(bytes).unwrap(), copy);
        assert_eq!(said.matches("`{{` means one brace").count(), warnings, "{said}");
    }
}

#[test]
fn every_other_byte_is_kept() {
    assert_eq!(filled(b"caf\xe9\r\n{x}\r", "").0, b"caf\xe9\r\n7\r");
    assert_eq!(filled(b"\xef\xbb\xbf{x}", "").0, b"\xef\xbb\xbf7");
    assert_eq!(filled(b"\xff\xfe{\0x\0}\0\r\0\n\0", "").0, b"\xff\xfe7\0\r\0\n\0");
}
