//! JSON Schemas of the file formats, from the types that read them.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{Entries, FORMAT, Level, Located};

/// Gives a type that reads itself in its own way the schema of what it accepts.
macro_rules! described_as {
    ($type:ty $(where $item:ident)?: |$generator:pat_param| $schema:expr) => {
        impl$(<$item: schemars::JsonSchema>)? schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }
            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(crate) use described_as;

described_as!(Located<T> where T: |generator| generator.subschema_for::<T>());
described_as!(Entries<T> where T: |generator| schemars::json_schema!({
    "type": "object",
    "additionalProperties": generator.subschema_for::<T>(),
}));
described_as!(Level: |_| schemars::json_schema!({ "type": ["integer", "boolean", "string"] }));

/// The schema of a file. In an overlay nothing is required, since it may only change what is there.
pub fn schema_of<T: JsonSchema>(is_overlay: bool) -> Value {
    let mut schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value();
    schema["properties"]["format"] =
        json!({ "description": "The file's version.", "type": "integer", "maximum": FORMAT });
    if is_overlay {
        let relax =
            |part: &mut Value| _ = part.as_object_mut().map(|keys| keys.shift_remove("required"));
        relax(&mut schema);
        schema["definitions"]
            .as_object_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, part)| relax(part));
    }
    schema
}
