//! Changing a document, and writing it out again.

use toml_edit::{DocumentMut, TableLike};

use super::document::with_plain_quotes;
use super::{Key, Located, Node, Span, Value};

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl From<i16> for Value {
    fn from(number: i16) -> Value {
        Value::Integer(number.into())
    }
}

/// A key as TOML writes it, in quotes if it needs them.
fn toml_key(key: &str) -> String {
    let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    if is_bare && !key.is_empty() { key.to_owned() } else { toml::Value::from(key).to_string() }
}

impl Node {
    pub fn at(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, step| node.get(step))
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// Every value inside this one, with its path, such as `uses.0.damage`.
    pub fn descendants(&self) -> Vec<(String, &Node)> {
        let entries = self.entries().iter().map(|(key, node)| (key.value.clone(), node));
        let items = self.items().iter().enumerate().map(|(at, node)| (at.to_string(), node));
        let mut all = Vec::new();
        for (step, child) in entries.chain(items) {
            let inner = child.descendants().into_iter();
            all.extend(inner.map(|(path, node)| (format!("{step}.{path}"), node)));
            all.push((step, child));
        }
        all
    }

    /// Takes every entry that has one of these places in it out of the sections of some house rules.
    pub fn drop_entries_at(&mut self, places: &[Span]) {
        let Value::Table(sections) = &mut self.value else { return };
        for (_, section) in sections.iter_mut() {
            let Value::Table(entries) = &mut section.value else { continue };
            entries.retain(|(key, entry)| !places.contains(&key.span) && !entry.has_any_of(places));
        }
        sections.retain(|(_, section)| !section.entries().is_empty());
    }

    fn has_any_of(&self, places: &[Span]) -> bool {
        places.contains(&self.span)
            || self.items().iter().any(|item| item.has_any_of(places))
            || self
                .entries()
                .iter()
                .any(|(key, it)| places.contains(&key.span) || it.has_any_of(places))
    }

    /// Sets a value, making the tables on the way to it. A fault in it is shown at the document's start.
    pub fn put(&mut self, path: &[&str], value: impl Into<Value>) {
        let Some((step, rest)) = path.split_first() else { return self.value = value.into() };
        if !matches!(self.value, Value::Table(_)) {
            self.value = Value::Table(Vec::new());
        }
        let (span, Value::Table(entries)) = (self.span, &mut self.value) else { return };
        let key = Key::new(step);
        let at = entries.iter().position(|(known, _)| key.matches(known)).unwrap_or_else(|| {
            let name = Located { value: (*step).to_owned(), span };
            entries.push((name, Node { value: Value::Bool(false), span }));
            entries.len() - 1
        });
        entries[at].1.put(rest, value);
    }

    /// Changes the list under a key, which is empty if there is none.
    pub fn change_list(&mut self, key: &str, change: impl FnOnce(&mut Vec<Node>)) {
        let mut items = self.get(key).map_or(Vec::new(), |list| list.items().to_vec());
        change(&mut items);
        self.put(&[key], Value::List(items));
    }

    pub fn push(&mut self, key: &str, value: impl Into<Value>) {
        let item = Node { value: value.into(), span: self.span };
        self.change_list(key, |items| items.push(item));
    }

    /// The document as TOML, with a line for each of its keys.
    pub fn to_toml(&self) -> String {
        let line = |(key, node): &(Located<String>, Node)| match node.items() {
            items if items.len() > 1 => {
                let items = items.iter().map(|item| format!("  {},\n", item.toml_value()));
                format!("{} = [\n{}]\n", toml_key(key), items.collect::<String>())
            }
            _ => format!("{} = {}\n", toml_key(key), node.toml_value()),
        };
        self.entries().iter().map(line).collect()
    }

    /// The text that `before` was read from, with this document's values wherever they differ. Its comments and
    /// its layout are kept.
    pub fn written_over(&self, before: &Node, text: &str) -> Option<String> {
        let mut file: DocumentMut =
            text.parse().or_else(|_| with_plain_quotes(text).parse()).ok()?;
        self.write_into(file.as_table_mut(), before, text)?;
        Some(file.to_string())
    }

    fn write_into(&self, table: &mut dyn TableLike, before: &Node, text: &str) -> Option<()> {
        for (key, node) in self.entries() {
            let old = before.get(key);
            if old.is_some_and(|old| old.to_json() == node.to_json()) {
                continue;
            }
            // A key that has been given its usual name still points at its own spelling.
            let spelt =
                text.get(key.span.start..key.span.end).map(|it| it.trim_matches(['"', '\'']));
            let key =
                spelt.filter(|spelt| old.is_some() && table.contains_key(spelt)).unwrap_or(key);
            let item = table.entry(key).or_insert(toml_edit::value(false));
            if let (Some(old), Some(inner), Value::Table(_)) =
                (old, item.as_table_like_mut(), &node.value)
            {
                node.write_into(inner, old, text)?;
                continue;
            }
            let mut value: toml_edit::Value = node.toml_value().to_string().parse().ok()?;
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = value.into();
        }
        Some(())
    }

    /// The document as JSON, with its keys in the order written. Quoted whole numbers become
    /// numbers.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => self.integer().map_or(text.as_str().into(), Into::into),
            Value::Integer(number) => (*number).into(),
            Value::Bool(flag) => (*flag).into(),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Table(entries) => {
                entries.iter().map(|(key, it)| (key.value.clone(), it.to_json())).collect()
            }
        }
    }

    /// The inverse of [`Node::to_json`], with every part at this place.
    pub fn from_json(json: &serde_json::Value, span: Span) -> Option<Node> {
        use serde_json::Value as Json;
        let entry = |(key, it): (&String, &Json)| {
            Some((Located { value: key.clone(), span }, Node::from_json(it, span)?))
        };
        let value = match json {
            Json::Null => return None,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => Value::Integer(number.as_i64()?),
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => Value::List(
                items.iter().map(|it| Node::from_json(it, span)).collect::<Option<_>>()?,
            ),
            Json::Object(fields) => Value::Table(fields.iter().map(entry).collect::<Option<_>>()?),
        };
        Some(Node { value, span })
    }

    pub fn toml_value(&self) -> toml::Value {
        match &self.value {
            Value::Text(text) => text.as_str().into(),
            Value::Integer(number) => (*number).into(),
            Value::Bool(flag) => (*flag).into(),
            Value::List(items) => toml::Value::Array(items.iter().map(Node::toml_value).collect()),
            Value::Table(entries) => toml::Value::Table(
                entries.iter().map(|(key, it)| (key.value.clone(), it.toml_value())).collect(),
            ),
        }
    }
}
