//! A page as plain text, at most 100 columns wide.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, TableComponent, presets};
use textwrap::{Options, WordSplitter};

use super::page::{OutlineItem, Page, PagePart, Table, left_out};

const WIDTH: usize = 100;
const FIGURE_HEADING: usize = 24;

impl Page {
    pub fn to_terminal(&self) -> String {
        let render = |part: &PagePart| match part {
            PagePart::Heading(text) => wrap(text, "", ""),
            PagePart::Paragraph(text) => wrap(&text.to_plain(), "", ""),
            PagePart::Outline(lines) => {
                let line = |OutlineItem { depth, text }: &OutlineItem| {
                    wrap(text, &"  ".repeat(*depth), &"  ".repeat(depth + 2))
                };
                lines.iter().map(line).collect()
            }
            PagePart::Findings(sentences) => {
                sentences.iter().map(|text| wrap(text, "* ", "  ")).collect()
            }
            PagePart::Fields(fields) => fields
                .iter()
                .map(|(label, text)| wrap(&format!("{label}: {text}"), "", "  "))
                .collect(),
            PagePart::Code(text) => textwrap::indent(text, "    ") + "\n",
            PagePart::Table(table) => render_table(table),
            PagePart::Rest { count, .. } => wrap(&left_out(*count), "", ""),
            PagePart::Image { file, .. } => wrap(file, "", ""),
        };
        self.parts.iter().map(render).collect::<Vec<_>>().join("\n")
    }
}

fn wrap(text: &str, first: &str, later: &str) -> String {
    let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(later)) + "\n"
}

fn render_table(table: &Table) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_preset(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    drawn.set_style(TableComponent::HeaderLines, '─').set_width(WIDTH as u16);
    // A column of figures is as wide as its content, so a long name above it is wrapped here.
    let heading = |(at, text): (usize, &String)| {
        textwrap::fill(text, if table.holds_figures(at) { FIGURE_HEADING } else { WIDTH })
    };
    drawn.set_header(table.headings.iter().enumerate().map(heading));
    for row in &table.rows {
        drawn.add_row(row.iter().map(|cell| &cell.text));
    }
    for (at, column) in drawn.column_iter_mut().enumerate() {
        column.set_padding((if at == 0 { 0 } else { 2 }, 0));
        if table.holds_figures(at) {
            column
                .set_constraint(ColumnConstraint::ContentWidth)
                .set_cell_alignment(CellAlignment::Right);
        }
    }
    drawn.trim_fmt() + "\n"
}
