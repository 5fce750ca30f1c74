//! Matching names as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::text::is_unprintable;

const MAX_NAME_LENGTH: usize = 120;
/// Likeness is the sum of two measures that each run from 0 to 1. Unrelated names stay below this.
const MIN_LIKENESS: f64 = 1.4;
/// A name where none of its kind was expected is offered only for a slip of a letter or so.
const MIN_LIKENESS_ELSEWHERE: f64 = 1.75;
const MAX_LISTED: usize = 32;

/// A name without its case, spacing, hyphens and quotes: what two spellings of it have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(String);

impl Key {
    pub fn new(name: &str) -> Key {
        let is_filler = |c: &char| {
            c.is_whitespace()
                || matches!(
                    c,
                    '-' | '_' | '\'' | '"' | '`' | '\u{ad}' | '−' | '\u{200b}' | '\u{feff}'
                )
                || ('\u{2010}'..='\u{201f}').contains(c)
        };
        // Nearly every name is ASCII, and normalising is most of what it costs to read a catalogue.
        if name.is_ascii() {
            let mut key = name.to_ascii_lowercase();
            key.retain(|c| !is_filler(&c));
            return Key(key);
        }
        Key(name.nfkc().filter(|c| !is_filler(c)).flat_map(char::to_lowercase).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn matches(&self, name: &str) -> bool {
        *self == Key::new(name)
    }
}

/// The known name that is nearest an unknown one, if it is near enough to be what was meant.
pub fn nearest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_above(MIN_LIKENESS, unknown, known)
}

/// The same among names of other kinds than the one that was expected.
pub fn nearest_elsewhere<'a>(
    unknown: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_above(MIN_LIKENESS_ELSEWHERE, unknown, known)
}

fn nearest_above<'a>(
    least: f64,
    unknown: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let key: String = Key::new(unknown).0.chars().take(MAX_NAME_LENGTH).collect();
    let likeness = |name: &str| {
        let name = Key::new(name).0;
        strsim::normalized_damerau_levenshtein(&key, &name) + strsim::jaro_winkler(&key, &name)
    };
    let near = known
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|&(likeness, _)| likeness > least);
    near.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// The remedy for an unknown name: a known one that is near it, or all of them if they are few.
pub fn suggest<T: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = T>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match nearest(unknown, known.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None if known.len() <= MAX_LISTED => format!("use one of: {}", known.join(", ")),
        None => "no known name is like it, so look the right one up".to_owned(),
    }
}

/// Tidies a name that a user gave to something, or says why it cannot be shown in a report.
pub fn check_name(name: &str) -> Result<String, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if Key::new(&name).0.is_empty() {
        Err("this name is blank".to_owned())
    } else if name.chars().any(is_unprintable) {
        Err("this name holds a control character".to_owned())
    } else if name.chars().count() > MAX_NAME_LENGTH {
        Err(format!("this name is longer than {MAX_NAME_LENGTH} characters"))
    } else {
        Ok(name.nfc().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_match() {
        for spelling in ["ki-ai", "KI AI", "Ki\u{2011}Ai", "ki_ai", "Ｋｉ–Ａｉ", " Ki\u{a0}Ai "]
        {
            assert!(Key::new("Ki-Ai").matches(spelling), "{spelling}");
        }
        assert!(Key::new("Dragon's Claw").matches("dragon’s claw"));
        assert!(!Key::new("Slam").matches("Air Slam"));
    }

    #[test]
    fn the_nearest_spelling_is_offered() {
        let known = ["Light Kick", "Light Punch", "Heavy Punch"];
        assert_eq!(suggest("ligth pnuch", known), "did you mean `Light Punch`?");
        assert_eq!(suggest("zzz", known), "use one of: Light Kick, Light Punch, Heavy Punch");
    }
}
