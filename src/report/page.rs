//! A page of text and tables, which can be shown in a terminal or written as Markdown or HTML.

use crate::systems::Terms;

#[derive(Default)]
pub struct Page {
    pub(super) parts: Vec<Part>,
}

pub(super) enum Part {
    Heading(String),
    Paragraph(String),
    /// Lines, each with its depth of indentation.
    Outline(Vec<(usize, String)>),
    Findings(Vec<String>),
    /// To be copied as it is.
    Code(String),
    Table(Table),
    Image {
        title: String,
        file: String,
    },
}

pub struct Table {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Page {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Paragraph(text.into()));
    }

    /// The line that every report on some games must have.
    pub fn caveat(&mut self, terms: Terms) {
        terms.caveat.into_iter().for_each(|line| self.paragraph(line));
    }

    pub fn outline(&mut self, lines: Vec<(usize, String)>) {
        self.parts.push(Part::Outline(lines));
    }

    /// What the page comes to, in a few plain sentences.
    pub fn findings(&mut self, sentences: Vec<String>) {
        self.parts.push(Part::Findings(sentences));
    }

    pub fn code(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Code(text.into()));
    }

    pub fn table(&mut self, table: Table) {
        self.parts.push(Part::Table(table));
    }

    pub fn image(&mut self, title: &str, file: String) {
        self.parts.push(Part::Image { title: title.to_owned(), file });
    }
}

impl Table {
    pub fn new<H: Into<String>, R: Into<Vec<String>>>(
        headings: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = R>,
    ) -> Table {
        Table {
            headings: headings.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }

    /// Figures line up on the right, and are never wrapped.
    pub(super) fn holds_figures(&self, column: usize) -> bool {
        let is_figure = |cell: &str| {
            cell.replace("n/a", "")
                .replace(" to ", "")
                .replace(" stun", "")
                .chars()
                .all(|c| c.is_ascii_digit() || " .,%+-±()<d".contains(c))
        };
        self.rows.iter().all(|row| row[column].len() < 32 && is_figure(&row[column]))
    }
}
