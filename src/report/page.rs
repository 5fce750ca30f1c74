//! A page of text and tables, which can be shown in a terminal or written as Markdown or HTML.

use super::cell::{Cell, CellKind};
use super::figures::{counted, half_width};
use crate::engine::Sentence;
use crate::setup::{IllegalBuild, Setup};
use crate::stats::Shortfall;
use crate::text::{printable, printable_line};

/// A sequence of headings, paragraphs, lists and tables, in no particular format.
#[derive(Clone, Default)]
pub struct Page {
    pub(super) parts: Vec<PagePart>,
    /// These two sentences are also kept outside `parts`, for the formats that print data without
    /// the page.
    pub house_rules: Option<String>,
    pub missed_precision: Option<String>,
}

/// One block of a page.
#[derive(Clone)]
pub(super) enum PagePart {
    Heading(String),
    Paragraph(RichText),
    Outline(Vec<OutlineItem>),
    Findings(Vec<String>),
    /// Lines that each start with a label.
    Fields(Vec<(String, String)>),
    /// Text that the reader may copy, and that is therefore never wrapped.
    Code(String),
    Table(Table),
    Image {
        title: String,
        file: String,
    },
    /// The end of a long list or table, which only the HTML has room for.
    Rest {
        count: usize,
        parts: Vec<PagePart>,
    },
}

/// The text of a paragraph, parts of which may be commands.
#[derive(Clone, Default)]
pub(super) struct RichText(pub Vec<Inline>);

/// A stretch of a paragraph.
#[derive(Clone)]
pub(super) enum Inline {
    Text(String),
    Code(String),
}

/// One line of an outline.
#[derive(Clone)]
pub(super) struct OutlineItem {
    /// How many levels it is indented by.
    pub depth: usize,
    pub text: String,
}

/// Rows of typed cells under a row of headings.
#[derive(Clone)]
pub struct Table {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

impl RichText {
    /// Reads one of the program's own sentences, which has its code between backticks. The lifetime
    /// keeps users' text out.
    fn from_markup(sentence: &'static str) -> RichText {
        let inline = |(at, text): (usize, &str)| match at % 2 {
            0 => Inline::Text(line(text)),
            _ => Inline::Code(line(text)),
        };
        RichText(sentence.split('`').enumerate().map(inline).collect())
    }

    pub fn text(mut self, text: impl AsRef<str>) -> RichText {
        self.0.push(Inline::Text(line(text)));
        self
    }

    pub fn code(mut self, code: impl AsRef<str>) -> RichText {
        self.0.push(Inline::Code(line(code)));
        self
    }

    /// The whole text, with its code between backticks.
    pub fn to_plain(&self) -> String {
        let plain = |inline: &Inline| match inline {
            Inline::Text(text) => text.clone(),
            Inline::Code(code) => format!("`{code}`"),
        };
        self.0.iter().map(plain).collect()
    }
}

impl OutlineItem {
    pub fn new(depth: usize, text: impl AsRef<str>) -> OutlineItem {
        OutlineItem { depth, text: line(text) }
    }
}

/// What stands for the end of a list, where it cannot be unfolded.
pub(super) fn left_out(count: usize) -> String {
    format!("And {count} more, which the report's index.html lists.")
}

fn line(text: impl AsRef<str>) -> String {
    printable_line(text.as_ref())
}

/// All text is made printable as it is added, so no form of the page can hold a control character.
impl Page {
    pub fn heading(&mut self, text: impl AsRef<str>) {
        self.parts.push(PagePart::Heading(line(text)));
    }

    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.rich_paragraph(RichText::default().text(text));
    }

    pub(super) fn rich_paragraph(&mut self, text: RichText) {
        self.parts.push(PagePart::Paragraph(text));
    }

    /// Says which house rules applied, and adds the caveat that some games have.
    pub fn rules(&mut self, setup: &Setup) {
        if let Some(sentence) = setup.rules_sentence() {
            self.paragraph(&sentence);
            self.house_rules = Some(sentence).filter(|_| setup.house_rules != Some(Vec::new()));
        }
        if let Some(caveat) = setup.terms.caveat {
            self.rich_paragraph(RichText::from_markup(caveat));
        }
    }

    /// Says which rules applied and who played, and names each illegal build that was played.
    pub fn setup(&mut self, setup: &Setup) {
        self.rules(setup);
        if !setup.players.is_expert() {
            let (name, habit) = (setup.players.name(), setup.players.definition());
            self.paragraph(format!("The AI stood in for {name} players. They {habit}."));
        }
        if !setup.illegal_builds.is_empty() {
            let breaches = |IllegalBuild { name, warnings }: &IllegalBuild| {
                format!("{name} is illegal: {}.", warnings.join("; "))
            };
            self.list(setup.illegal_builds.iter().map(breaches).collect());
        }
    }

    /// Says in how many of the things that `noun` names the precision was missed.
    pub fn shortfall(&mut self, shortfall: Option<Shortfall>, noun: &str) {
        if let Some(Shortfall { figures, widest }) = shortfall {
            let sentence = format!(
                "The precision was not reached in {}: the run stopped at its cap, with intervals of up to {} points.",
                counted(figures as u64, noun),
                half_width(100.0 * widest, 3),
            );
            self.paragraph(&sentence);
            self.missed_precision = Some(sentence);
        }
    }

    pub(super) fn outline(&mut self, items: Vec<OutlineItem>) {
        self.parts.push(PagePart::Outline(items));
    }

    /// Adds an outline in which no line is indented.
    pub fn list(&mut self, lines: Vec<String>) {
        self.outline(lines.iter().map(|text| OutlineItem::new(0, text)).collect());
    }

    /// Adds some sentences of a fight's log, as an outline.
    pub fn fight_log(&mut self, sentences: &[Sentence]) {
        self.outline(sentences.iter().map(|it| OutlineItem::new(it.depth, &it.text)).collect());
    }

    /// Adds the page's conclusions, as a few plain sentences.
    pub fn findings(&mut self, sentences: Vec<String>) {
        self.parts.push(PagePart::Findings(sentences.into_iter().map(line).collect()));
    }

    /// Adds a line for each label and its text, if there are any.
    pub fn fields(&mut self, fields: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) {
        let fields =
            Vec::from_iter(fields.into_iter().map(|(label, text)| (line(label), line(text))));
        self.parts.extend((!fields.is_empty()).then_some(PagePart::Fields(fields)));
    }

    pub fn code(&mut self, text: impl AsRef<str>) {
        self.parts.push(PagePart::Code(printable(text.as_ref()).into_owned()));
    }

    pub fn table(&mut self, table: Table) {
        self.parts.push(PagePart::Table(table));
    }

    /// Shows the first of some items, and folds the rest away.
    pub fn first_of<T>(&mut self, items: &[T], shown: usize, show: impl Fn(&mut Page, &[T])) {
        let (first, rest) = items.split_at(items.len().min(shown));
        show(self, first);
        if !rest.is_empty() {
            let mut folded = Page::default();
            show(&mut folded, rest);
            self.parts.push(PagePart::Rest { count: rest.len(), parts: folded.parts });
        }
    }

    pub fn append(&mut self, other: Page) {
        self.parts.extend(other.parts);
    }

    /// The heading that the page starts with.
    pub(super) fn title(&self) -> &str {
        if let Some(PagePart::Heading(title)) = self.parts.first() { title } else { "" }
    }

    pub fn image(&mut self, title: &str, file: String) {
        self.parts.push(PagePart::Image { title: line(title), file });
    }
}

impl Table {
    pub fn new<H: AsRef<str>, R: Into<Vec<Cell>>>(
        headings: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = R>,
    ) -> Table {
        Table {
            headings: headings.into_iter().map(line).collect(),
            rows: rows.into_iter().map(R::into).collect(),
        }
    }

    /// Whether a column has only figures, which line up on the right and are never wrapped.
    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.rows.iter().all(|row| row[column].kind != CellKind::Text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_not_a_figure_whatever_it_looks_like() {
        let rows = [[Cell::text("300"), Cell::count(1000)], [Cell::text("d20"), Cell::undefined()]];
        let table = Table::new(["Build", "Wins"], rows);
        assert!(!table.holds_figures(0));
        assert!(table.holds_figures(1));
    }
}
