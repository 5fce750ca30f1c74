//! A regression as JUnit XML: a test for each comparison. What is undecided counts as skipped.

use std::io;

use quick_xml::Writer;

use super::label;
use super::wording::{moved, promise_line, relative};
use crate::Error;
use crate::analysis::regress::{Regression, Status};
use crate::report::figures::{or_undefined, points, short_rate};

struct Test {
    name: String,
    status: Status,
    message: String,
}

pub fn document(found: &Regression) -> Result<String, Error> {
    let test = |name: &str, status, message| {
        let status = if found.fails(status) { Status::Failed } else { status };
        Test { name: name.to_owned(), status, message }
    };
    let matchups = found.matchups.iter().map(|it| {
        let [before, change] =
            [or_undefined(it.before, short_rate), or_undefined(it.change, points)];
        let message =
            format!("{}: {before} → {} ({change})", moved(it.status), short_rate(it.after));
        test(&label(it), it.status, message)
    });
    let attacks = found.maneuvers.iter().map(|it| {
        let change = or_undefined(it.damage_per_ap, relative);
        test(&it.name, it.status, format!("{}: {change}", moved(it.status)))
    });
    let builds = found.legality.iter().map(|it| test(&it.build, it.status, it.breaches.join("; ")));
    let promises = found.promises.iter().map(|it| test(&it.promise, it.status, promise_line(it)));
    let suites: [(&str, Vec<Test>); 4] = [
        ("matchups", matchups.collect()),
        ("maneuvers", attacks.collect()),
        ("legality", builds.collect()),
        ("promises", promises.collect()),
    ];

    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
    let all = suites.iter().flat_map(|(_, tests)| tests);
    let written = counted(&mut writer, ["testsuites", "randori"], all, |writer| {
        suites.iter().filter(|(_, tests)| !tests.is_empty()).try_for_each(|(suite, tests)| {
            counted(writer, ["testsuite", suite], tests.iter(), |writer| {
                tests.iter().try_for_each(|test| test.write(writer, suite))
            })
        })
    });
    written.map_err(Error::doing("write JUnit XML"))?;
    let body = String::from_utf8_lossy(writer.get_ref());
    Ok(format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{body}\n"))
}

type Xml = Writer<Vec<u8>>;

/// An element with a name and the counts of its tests.
fn counted<'a>(
    writer: &mut Xml,
    [tag, name]: [&str; 2],
    tests: impl Iterator<Item = &'a Test> + Clone,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let count = |status| tests.clone().filter(|it| it.status == status).count().to_string();
    let all = tests.clone().count().to_string();
    let [failures, skipped] = [Status::Failed, Status::Undecided].map(count);
    let counts =
        [("tests", &*all), ("failures", &failures), ("errors", "0"), ("skipped", &skipped)];
    let element = writer.create_element(tag).with_attribute(("name", name)).with_attributes(counts);
    element.write_inner_content(content).map(drop)
}

impl Test {
    fn write(&self, writer: &mut Xml, suite: &str) -> io::Result<()> {
        // XML has no way to write these.
        let [name, message] = [&self.name, &self.message].map(|text| {
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
        });
        let case = writer.create_element("testcase");
        let case = case.with_attributes([("classname", suite), ("name", &name)]);
        let tag = match self.status {
            Status::Passed => return case.write_empty().map(drop),
            Status::Undecided => "skipped",
            Status::Failed => "failure",
        };
        let outcome = |writer: &mut Xml| {
            writer
                .create_element(tag)
                .with_attribute(("message", &*message))
                .write_empty()
                .map(drop)
        };
        case.write_inner_content(outcome).map(drop)
    }
}
