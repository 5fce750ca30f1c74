//! Reading a promise, which is a sentence in one of a few fixed forms.

use super::{Bounds, Promise, PromiseSubject};
use crate::input::{Key, Located, Problem, suggest};
use crate::tournament::conduct::MIN_USES;
use crate::tournament::flags::{MOSTLY_LOCKS, OFTEN_STANDS_OFF};

const FORMS: &str = "write it like one of these:
every matchup stays within 40-60%
every build against the field stays within 35-65%
no build wins over 65% against the field
A against B stays within 45-55%
A against the field stays over 40%
fights last 3-8 turns
no maneuver deals over 50% of the damage
every bought maneuver is used
no lock
no stand-off";

impl Promise {
    pub fn parse(text: &Located<String>, builds: &[&str]) -> Result<Promise, Problem> {
        let words: Vec<&str> = text.trim_end_matches('.').split_whitespace().collect();
        let is = |words: &[&str], phrase: &str| Key::new(&words.concat()).matches(phrase);
        let place = |word: &str| words.iter().rposition(|it| it.eq_ignore_ascii_case(word));
        let malformed = || text.span.problem("this promise is in no known form", FORMS);
        let build = |words: &[&str]| {
            let name = words.join(" ");
            let known = builds.iter().find(|known| is(words, known)).map(|&it| it.to_owned());
            known.ok_or_else(|| {
                text.span.problem(format!("no build is called `{name}`"), suggest(&name, builds))
            })
        };
        let foe = |words: &[&str]| (!is(words, "the field")).then(|| build(words)).transpose();

        // The words between one of these openings and one of these endings.
        let between = |openings: &[&str], endings: &[&str]| {
            let start =
                (1..=words.len()).find(|&at| openings.iter().any(|it| is(&words[..at], it)))?;
            let end =
                (start..=words.len()).find(|&at| endings.iter().any(|it| is(&words[at..], it)))?;
            Some(&words[start..end])
        };
        let is_one_of = |phrases: &[&str]| phrases.iter().any(|phrase| is(&words, phrase));

        let (subject, range) = if is_one_of(&["no lock", "no locks"]) {
            (PromiseSubject::Locks, Bounds::at_most(MOSTLY_LOCKS))
        } else if is_one_of(&["no stand-off", "no stand-offs"]) {
            (PromiseSubject::StandOffs, Bounds::at_most(OFTEN_STANDS_OFF))
        } else if between(
            &["every bought maneuver", "every bought manoeuvre"],
            &["is used", "used", "is played"],
        ) == Some(&[])
        {
            (PromiseSubject::Uses, Bounds::at_least(MIN_USES))
        } else if let Some(figures) = between(&["every matchup stays", "every matchup is"], &[""]) {
            // Either build's score must be in the range, and the two add up to 100%.
            let Bounds { low, high } = range(figures).ok_or_else(malformed)?;
            let range = Bounds { low: low.max(1.0 - high), high: high.min(1.0 - low) };
            if range.low >= range.high {
                let message = "the two scores of a matchup add up to 100%, so they cannot both be in this range";
                return Err(text.span.problem(message, "write a range around 50%, like 40-60%"));
            }
            (PromiseSubject::EveryMatchup, range)
        } else if let Some(figures) =
            between(&["fights last", "fights stay", "every fight lasts"], &["turns"])
        {
            (PromiseSubject::Turns, turns(figures).ok_or_else(malformed)?)
        } else if let Some(figures) = between(
            &["no maneuver deals", "no one maneuver deals", "no manoeuvre deals"],
            &["of the damage", "of all damage", "of all the damage"],
        ) {
            let Some([Some(most), None]) = range(figures).map(Bounds::ends) else {
                return Err(malformed());
            };
            (PromiseSubject::DamageShares, Bounds::at_most(most))
        } else if let Some(figures) = between(&["every build against the field stays"], &[""])
            .or_else(|| between(&["every build stays"], &["against the field"]))
        {
            (
                PromiseSubject::Score { of: None, against: None },
                range(figures).ok_or_else(malformed)?,
            )
        } else if words.len() > 3 && is(&words[..3], "no build wins") {
            let end = words.iter().position(|it| it.eq_ignore_ascii_case("against"));
            let range = range(&words[3..end.unwrap_or(words.len())]).ok_or_else(malformed)?;
            let range = match range.ends() {
                // The sentence names the range to stay out of.
                [Some(low), None] => Bounds::at_most(low),
                [None, Some(high)] => Bounds::at_least(high),
                _ => return Err(malformed()),
            };
            let against = end.map_or(Ok(None), |at| foe(&words[at + 1..]))?;
            (PromiseSubject::Score { of: None, against }, range)
        } else {
            let stays = place("stays").ok_or_else(malformed)?;
            let range = range(&words[stays + 1..]).ok_or_else(malformed)?;
            // A name can contain "against" too, so each split is tried.
            let splits = (1..stays).filter(|&at| words[at].eq_ignore_ascii_case("against"));
            let pair = |at: usize| Ok((build(&words[..at])?, foe(&words[at + 1..stays])?));
            let (of, against) =
                splits.map(pair).reduce(Result::or).unwrap_or_else(|| Err(malformed()))?;
            if against.as_ref() == Some(&of) {
                return Err(text.span.problem("no build plays itself here", "name two builds"));
            }
            (PromiseSubject::Score { of: Some(of), against }, range)
        };
        Ok(Promise { text: words.join(" "), subject, range })
    }
}

/// Reads `over 65%`, `under 35%` or `within 45-55%`.
fn range(words: &[&str]) -> Option<Bounds> {
    // A bare 0.65 would be taken for less than 1%.
    words.last()?.ends_with('%').then_some(())?;
    bounds(words, |text| {
        let percent: f64 = text.strip_suffix('%').unwrap_or(text).parse().ok()?;
        (0.0..=100.0).contains(&percent).then_some(percent / 100.0)
    })
}

/// Reads `3-8`, or the same forms as [`range`] without the percent sign.
fn turns(words: &[&str]) -> Option<Bounds> {
    let number = |text: &str| text.parse().ok().filter(|turns| (0.0..1e4).contains(turns));
    bounds(words, number).or_else(|| bounds(&[&["within"], words].concat(), number))
}

fn bounds(words: &[&str], number: impl Fn(&str) -> Option<f64>) -> Option<Bounds> {
    let (bound, figures) = words.split_first()?;
    let splits_number = |pair: &[&str]| {
        pair[0].ends_with(|c: char| c.is_ascii_digit() || c == '.')
            && pair[1].starts_with(|c: char| c.is_ascii_digit() || c == '.')
    };
    if figures.windows(2).any(splits_number) {
        return None;
    }
    let figures =
        figures.concat().replace(['–', '—', '−'], "-").replace("to", "-").replace("and", "-");
    match bound.to_lowercase().as_str() {
        "over" | "above" => Some(Bounds::at_least(number(&figures)?)),
        "under" | "below" => Some(Bounds::at_most(number(&figures)?)),
        "within" | "between" => {
            let (low, high) = figures.split_once('-')?;
            Some(Bounds { low: number(low)?, high: number(high)? }).filter(|it| it.low < it.high)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::promise::{NO_HIGH, NO_LOW};

    fn parse(text: &str) -> Result<(PromiseSubject, [f64; 2]), String> {
        let text = Located { value: text.to_owned(), span: Default::default() };
        let promise = Promise::parse(&text, &["Karateka", "Judoka", "Back Against The Wall"]);
        promise.map(|it| (it.subject, it.range.into())).map_err(|problem| problem.message)
    }

    fn score(of: Option<&str>, against: Option<&str>) -> PromiseSubject {
        PromiseSubject::Score { of: of.map(str::to_owned), against: against.map(str::to_owned) }
    }

    #[test]
    fn each_form_is_read() {
        let wall = Some("Back Against The Wall");
        for (text, subject, range) in [
            ("no build wins over 65% against the field", score(None, None), [NO_LOW, 0.65]),
            (
                "No build wins under 25 % against judoka.",
                score(None, Some("Judoka")),
                [0.25, NO_HIGH],
            ),
            (
                "Karateka against Judoka stays within 45–55%",
                score(Some("Karateka"), Some("Judoka")),
                [0.45, 0.55],
            ),
            (
                "back against the wall against the field stays over 40%",
                score(wall, None),
                [0.4, NO_HIGH],
            ),
            ("every matchup stays within 40-60%", PromiseSubject::EveryMatchup, [0.4, 0.6]),
            ("Every matchup stays under 75%", PromiseSubject::EveryMatchup, [0.25, 0.75]),
            (
                "every build stays within 35 to 65% against the field",
                score(None, None),
                [0.35, 0.65],
            ),
            ("fights last 3-8 turns", PromiseSubject::Turns, [3.0, 8.0]),
            ("fights last under 6.5 turns", PromiseSubject::Turns, [NO_LOW, 6.5]),
            (
                "no maneuver deals over 50% of the damage",
                PromiseSubject::DamageShares,
                [NO_LOW, 0.5],
            ),
            ("every bought maneuver is used", PromiseSubject::Uses, [0.01, NO_HIGH]),
            ("no lock", PromiseSubject::Locks, [NO_LOW, 0.5]),
            ("no standoff", PromiseSubject::StandOffs, [NO_LOW, 0.25]),
        ] {
            assert_eq!(parse(text), Ok((subject, range)), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "",
            "no build wins against",
            "no build wins over 0.65",
            "no build wins within 4-6%",
            "stays over 5%",
            "every matchup stays within 60-70%",
            "fights last 8-3 turns",
            "fights last turns",
            "no maneuver deals under 5% of the damage",
            "Judoka against the field stays over 4 5%",
            "Judoka against the field stays over NaN%",
            "Judoka against Karateka stays within 55-45%",
            "Judoka against Judoka stays over 5%",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
        let unknown = parse("Judo against Karateka stays over 5%");
        assert_eq!(unknown, Err("no build is called `Judo`".to_owned()));
    }
}
