//! What a sheet says of a character for its readers, and never for a fight.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::schema::{SchemaBuilder, format_version};
use crate::input::{Inputs, Node};

const KEYS: [&str; 4] = ["player", "description", "quote", "notes"];

/// The free texts of a sheet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct About {
    pub player: Option<String>,
    pub description: Option<String>,
    pub quote: Option<String>,
    pub notes: Option<String>,
}

impl About {
    /// Takes the texts out of a build. Each can also be a list of lines.
    pub fn take(build: &mut Node, inputs: &mut Inputs) -> About {
        let line = |node: &Node| {
            node.text().map(str::to_owned).or(node.integer().map(|it| it.to_string()))
        };
        let [player, description, quote, notes] = KEYS.map(|key| {
            let node = build.take(key)?;
            let lines = node
                .entries()
                .is_empty()
                .then(|| node.items().iter().map(line).collect::<Option<Vec<_>>>());
            let text = line(&node).or(lines.flatten().map(|lines| lines.join("\n")));
            let text = text.ok_or_else(|| {
                node.span.problem(format!("`{key}` is no text"), "write it in quotes")
            });
            inputs.accept(text).filter(|text| !text.trim().is_empty())
        });
        About { player, description, quote, notes }
    }

    /// Each text that there is, after its label.
    pub fn labelled(&self) -> Vec<(&'static str, &String)> {
        let About { player, description, quote, notes } = self;
        let all =
            [("Player", player), ("Description", description), ("Quote", quote), ("Notes", notes)];
        all.into_iter().filter_map(|(label, text)| Some((label, text.as_ref()?))).collect()
    }

    /// Adds these keys to the schema of a build, with the `format` that a pasted build may still have.
    pub fn describe(builder: &mut SchemaBuilder, build: &Value) {
        for key in KEYS {
            builder.set(
                build,
                key,
                json!({ "type": ["string", "array"], "items": { "type": "string" } }),
            );
        }
        builder.set(build, "format", format_version());
    }
}
