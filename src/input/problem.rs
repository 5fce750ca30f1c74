//! The texts that were read, and what is wrong with them.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, miette,
};

use crate::Error;
use crate::text::is_unprintable;

/// An error cites a longer line by its number, and does not quote it.
const MAX_LINE_SHOWN: usize = 240;
const MAX_PROBLEMS_A_SOURCE: usize = 25;

/// Some bytes of one of the [`Inputs`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn problem(self, message: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem { span: self, message: message.into(), remedy: remedy.into(), unknown: None }
    }
}

/// Something wrong in an input: where, what, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub span: Span,
    pub message: String,
    pub remedy: String,
    /// This is present if the problem is a name that the catalogue lacks.
    pub unknown: Option<Box<UnknownName>>,
}

/// A name that no entry of the expected kind has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnknownName {
    pub kind: String,
    pub name: String,
    /// Whether an entry of that kind has nearly this name.
    pub has_near_miss: bool,
}

/// A text that was read, and the name under which errors cite it.
#[derive(Clone)]
struct Source {
    name: String,
    text: String,
    is_built_in: bool,
    /// For a spreadsheet, where each cell starts, and its row and column in words.
    cells: Vec<(usize, String)>,
}

/// The texts that a run has read, and their problems, which are gathered so that one run shows them all.
#[derive(Clone, Default)]
pub struct Inputs {
    sources: Vec<Source>,
    problems: Vec<Problem>,
}

impl Inputs {
    /// Keeps a text for later quoting, and gives the span of its start.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> Span {
        self.sources.push(Source {
            name: name.into(),
            text: text.into(),
            is_built_in: false,
            cells: Vec::new(),
        });
        Span { source: self.sources.len() - 1, start: 0, end: 0 }
    }

    /// The same for a spreadsheet, whose problems are placed by their cells.
    pub(super) fn add_cells(&mut self, name: String, text: String, cells: Vec<(usize, String)>) {
        self.sources.push(Source { name, text, is_built_in: false, cells });
    }

    /// The number that the next source will have.
    pub(super) fn source_count(&self) -> usize {
        self.sources.len()
    }

    /// The name and the text of all that has been read.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sources.iter().map(|it| (it.name.as_str(), it.text.as_str()))
    }

    /// The problems that were reported after there had been so many.
    pub fn problems_from(&mut self, count: usize) -> &mut [Problem] {
        &mut self.problems[count..]
    }

    /// Takes those same problems back.
    pub fn withdraw_from(&mut self, count: usize) -> Vec<Problem> {
        self.problems.split_off(count)
    }

    /// Notes that a span's source is part of the program, so that no user can edit it.
    pub fn mark_built_in(&mut self, span: Span) {
        self.sources[span.source].is_built_in = true;
    }

    pub fn is_built_in(&self, span: Span) -> bool {
        self.sources[span.source].is_built_in
    }

    pub fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// Reports the problem, if there is one.
    pub fn accept<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    pub fn problem_count(&self) -> usize {
        self.problems.len()
    }

    /// The path of the file that a span is in, or the name of another source.
    pub fn source_name(&self, span: Span) -> &str {
        &self.sources[span.source].name
    }

    /// The whole text that a span is in.
    pub fn source_text(&self, span: Span) -> &str {
        &self.sources[span.source].text
    }

    /// `file:line`, or only the name of a source that has no text.
    pub fn place(&self, span: Span) -> String {
        let Source { name, text, cells, .. } = &self.sources[span.source];
        if let Some((_, cell)) = cells.iter().rfind(|&&(start, _)| start <= span.start) {
            return format!("{name}, {cell}");
        }
        if text.is_empty() {
            return name.clone();
        }
        format!("{name}:{}", line_number(text, span.start))
    }

    /// Fails if any problem was reported.
    pub fn finish(&mut self) -> Result<(), Error> {
        let mut problems = std::mem::take(&mut self.problems);
        problems.sort();
        problems.dedup();
        let mut text = String::new();
        for of_source in problems.chunk_by(|a, b| a.span.source == b.span.source) {
            let (shown, rest) = of_source.split_at(of_source.len().min(MAX_PROBLEMS_A_SOURCE));
            text.extend(shown.iter().map(|problem| self.render(problem)));
            if let Some(next) = rest.first() {
                text +=
                    &format!("  and {} more, from {} on\n\n", rest.len(), self.place(next.span));
            }
        }
        match problems.len() {
            0 => Ok(()),
            1 => Err(Error::input(format!("the input has a problem\n\n{}", text.trim_end()))),
            n => Err(Error::input(format!("the input has {n} problems\n\n{}", text.trim_end()))),
        }
    }

    fn render(&self, Problem { span, message, remedy, .. }: &Problem) -> String {
        let text = &self.sources[span.source].text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let headline = printable(&format!("{}: {}", self.place(*span), shorten(message)));
        let remedy = printable(&shorten(remedy));
        let report = if (1..=MAX_LINE_SHOWN).contains(&(line_end - line_start)) {
            let end = text.floor_char_boundary(span.end).clamp(start, line_end);
            miette!(labels = vec![LabeledSpan::underline(start..end)], help = remedy, "{headline}")
                .with_source_code(Excerpt {
                    text: printable(&text[line_start..line_end]),
                    start: line_start,
                    number: line_number(text, start),
                })
        } else {
            miette!(help = remedy, "{headline}")
        };
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
        let handler = handler.with_wrap_lines(false);
        let mut rendered = String::new();
        match handler.render_report(&mut rendered, report.as_ref()) {
            Ok(()) => rendered + "\n",
            Err(_) => format!("{headline}\n"),
        }
    }
}

fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// One whole line of a source, and none of its neighbours, which may be huge.
struct Excerpt {
    text: String,
    start: usize,
    number: usize,
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line = (self.start, self.text.len()).into();
        let column = span.offset().saturating_sub(self.start);
        Ok(Box::new(MietteSpanContents::new(
            self.text.as_bytes(),
            line,
            self.number - 1,
            column,
            1,
        )))
    }
}

/// Replaces the characters that a terminal could take for commands, without moving any byte offset.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) && !matches!(c, '\n' | '\t') {
            shown.extend(std::iter::repeat_n('?', c.len_utf8()));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Cuts the middle out of a message that quotes something huge.
fn shorten(message: &str) -> String {
    const KEPT: usize = 300;
    if message.len() <= 2 * KEPT {
        return message.to_owned();
    }
    let head = &message[..message.floor_char_boundary(KEPT)];
    format!("{head} … {}", &message[message.floor_char_boundary(message.len() - KEPT)..])
}
