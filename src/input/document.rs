//! A TOML document as a tree that remembers where each part came from, and can take overlays.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::{FORMAT, Inputs, Key, Located, Problem, Span, files};

const MAX_DEPTH: usize = 16;
const MAX_LIST_LENGTH: usize = 1000;

/// A value of a document, and where it was written.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub span: Span,
}

/// The kinds of value that a document can hold. A fraction or a date is kept as text.
#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Integer(i64),
    Bool(bool),
    List(Vec<Node>),
    Table(Vec<(Located<String>, Node)>),
}

impl Node {
    /// Reads a build or rules file, and checks its `format`.
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Node, Problem> {
        let (text, start) = files::read(path, inputs)?;
        parse(&text, start)?.without_format()
    }

    /// Checks the document's `format`, and takes it out.
    pub fn without_format(mut self) -> Result<Node, Problem> {
        match self.take("format") {
            Some(format) if format.integer().is_none_or(|n| !(1..=FORMAT).contains(&n)) => {
                let remedy = match format.integer() {
                    Some(_) => "a file in a newer format needs a newer randori",
                    None => {
                        "`format` is the version of the file's layout, so check that you meant this key"
                    }
                };
                Err(format.span.problem(format!("this randori reads `format = {FORMAT}`"), remedy))
            }
            _ => Ok(self),
        }
    }

    /// A file's text, if it can be read.
    pub fn text_of(path: &Path) -> Option<String> {
        files::read(path, &mut Inputs::default()).ok().map(|(text, _)| text)
    }

    pub fn from_text(name: &str, text: &str, inputs: &mut Inputs) -> Result<Node, Problem> {
        parse(text, inputs.add(name, text))?.without_format()
    }

    /// Reads `--set PATH=VALUE`. A value that is not TOML is text, so `damage=2d6` needs no quotes.
    pub fn from_setting(setting: &str, inputs: &mut Inputs) -> Result<Node, Problem> {
        let start = inputs.add("--set", setting);
        let whole = Span { end: setting.len(), ..start };
        let malformed =
            || whole.problem("this is not PATH=VALUE", "write it like `rules.turn_limit=20`");
        let (path, text) = setting.split_once('=').ok_or_else(malformed)?;
        let steps: Vec<&str> = path.split('.').map(str::trim).collect();
        if steps.len() > MAX_DEPTH || steps.contains(&"") || text.trim().is_empty() {
            return Err(malformed());
        }
        let text = text.trim();
        let mut node = match DeValue::parse(text) {
            Ok(value) => convert(value.get_ref(), whole, &|_| whole, steps.len())?,
            Err(_) => Node { value: Value::Text(text.to_owned()), span: whole },
        };
        for step in steps.into_iter().rev() {
            let key = Located { value: step.to_owned(), span: whole };
            node = Node { value: Value::Table(vec![(key, node)]), span: whole };
        }
        Ok(node)
    }

    /// Reads one TOML value, all of which is at this place.
    pub fn from_value(text: &str, span: Span) -> Option<Node> {
        convert(DeValue::parse(&with_plain_quotes(text)).ok()?.get_ref(), span, &|_| span, 0).ok()
    }

    /// The entries of a table. Any other value has none.
    pub fn entries(&self) -> &[(Located<String>, Node)] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, name: &str) -> Option<&Node> {
        let key = Key::new(name);
        self.entries().iter().find(|(known, _)| key.matches(known)).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let key = Key::new(name);
        entries.iter_mut().find(|(known, _)| key.matches(known)).map(|(_, node)| node)
    }

    /// The entry of a section that has this key, or else this name or alias.
    pub fn entry_mut(&mut self, name: &str) -> Option<&mut Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let key = Key::new(name);
        let by_key = entries.iter().position(|(known, _)| key.matches(known));
        let at = by_key.or_else(|| entries.iter().position(|(_, node)| node.answers_to(&key)))?;
        Some(&mut entries[at].1)
    }

    /// Removes an entry from a table.
    pub fn take(&mut self, name: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let key = Key::new(name);
        let at = entries.iter().position(|(known, _)| key.matches(known))?;
        Some(entries.remove(at).1)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A whole number, quoted or not.
    pub fn integer(&self) -> Option<i64> {
        match &self.value {
            Value::Integer(number) => Some(*number),
            Value::Text(text) => text.trim().replace(['−', '–'], "-").parse().ok(),
            _ => None,
        }
    }

    /// Merges tables key by key, and replaces anything else. An entry of `self` also answers to
    /// its `name` and `aliases`.
    pub fn overlay(&mut self, over: Node) {
        match (&self.value, over.value) {
            (Value::Table(_), Value::Table(changes)) => {
                for (name, change) in changes {
                    if let Some(entry) = self.entry_mut(&name) {
                        entry.overlay(change);
                    } else if let Value::Table(entries) = &mut self.value {
                        entries.push((name, change));
                    }
                }
                // A fault in the merged entry is the overlay's, and should be shown there.
                self.span = over.span;
            }
            (_, value) => *self = Node { value, span: over.span },
        }
    }

    /// Whether an entry has this as its `name` or among its `aliases`.
    pub fn answers_to(&self, key: &Key) -> bool {
        let aliases = match self.get("aliases").map(|node| &node.value) {
            Some(Value::List(aliases)) => aliases.as_slice(),
            _ => &[],
        };
        aliases.iter().chain(self.get("name")).filter_map(Node::text).any(|name| key.matches(name))
    }
}

/// Word processors and web pages put in curly quotes and non-breaking spaces. The plain forms are padded to the
/// same length, so that spans still point into the text as it was written.
pub(super) fn with_plain_quotes(text: &str) -> String {
    text.replace('“', "  \"").replace('”', "\"  ").replace('\u{a0}', "  ")
}

fn parse(text: &str, start: Span) -> Result<Node, Problem> {
    let locate = |range: Range<usize>| Span { start: range.start, end: range.end, ..start };
    let first_error = match DeTable::parse(text) {
        Ok(table) => return convert(&DeValue::Table(table.into_inner()), start, &locate, 0),
        Err(error) => error,
    };
    match DeTable::parse(&with_plain_quotes(text)) {
        Ok(table) => convert(&DeValue::Table(table.into_inner()), start, &locate, 0),
        Err(_) => Err(locate(first_error.span().unwrap_or_default()).problem(
            format!("this is not valid TOML: {}", first_error.message()),
            "write `key = value`, each key once, with text in straight quotes and brackets closed",
        )),
    }
}

fn convert(
    value: &DeValue,
    span: Span,
    locate: &dyn Fn(Range<usize>) -> Span,
    depth: usize,
) -> Result<Node, Problem> {
    let length =
        value.as_array().map(|list| list.len()).or(value.as_table().map(|table| table.len()));
    if depth > MAX_DEPTH {
        return Err(
            span.problem(format!("this is nested more than {MAX_DEPTH} deep"), "flatten it")
        );
    }
    if length > Some(MAX_LIST_LENGTH) {
        return Err(
            span.problem(format!("this has more than {MAX_LIST_LENGTH} entries"), "shorten it")
        );
    }
    let child = |child: &toml::Spanned<DeValue>| {
        convert(child.get_ref(), locate(child.span()), locate, depth + 1)
    };
    let value = match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(Value::Integer)
            .map_err(|_| span.problem("this number is too large", "no figure is above 9,999"))?,
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(whole) if whole.fract() == 0.0 => Value::Integer(whole as i64),
            _ => Value::Text(number.as_str().to_owned()),
        },
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(items.iter().map(child).collect::<Result<_, _>>()?),
        DeValue::Table(table) => {
            let mut spellings = HashMap::new();
            let mut entries = Vec::new();
            for (name, node) in table {
                let name = Located { value: name.get_ref().to_string(), span: locate(name.span()) };
                if let Some(earlier) = spellings.insert(Key::new(&name), name.value.clone()) {
                    let message = format!("`{}` and `{earlier}` are the same key", name.value);
                    return Err(name.span.problem(message, "keep one of them"));
                }
                entries.push((name, child(node)?));
            }
            Value::Table(entries)
        }
    };
    Ok(Node { value, span })
}
