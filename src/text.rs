//! Text that came from a user's file or path, made safe to show.

use std::borrow::Cow;

use serde_json::Value;

/// Whether a character could drive a terminal, reorder the text around it, or break an XML document.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with a replacement character for each unprintable one. Line breaks and tabs are kept.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_replaced = |c: char| is_unprintable(c) && !matches!(c, '\n' | '\t');
    match text.contains(is_replaced) {
        true => text.replace(is_replaced, "\u{fffd}").into(),
        false => text.into(),
    }
}

/// The printable text on one line, for a heading, a sentence or a table cell.
pub fn printable_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Lists a few names, and counts the rest: `A, B and 3 more`.
pub fn some_of(names: impl IntoIterator<Item = String>) -> String {
    const NAMED: usize = 5;
    let names: Vec<String> = names.into_iter().collect();
    match names.split_at(names.len().saturating_sub(1).min(NAMED)) {
        ([], only) => only.concat(),
        (first, [last]) => format!("{} and {last}", first.join(", ")),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

/// A word as a shell would take it, in quotes if it needs them.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/._-=+:,".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// A JSON value as plain words.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| format!("{key} {}", text_of(value)))
            .collect::<Vec<_>>()
            .join(", "),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
