//! A page as Markdown, in which names stay text.

use super::Cell;
use super::page::{OutlineItem, Page, PagePart, Table, left_out};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

impl Page {
    pub fn to_markdown(&self) -> String {
        let render = |(at, part): (usize, &PagePart)| match part {
            PagePart::Heading(text) => {
                format!("{} {}\n", if at == 0 { "#" } else { "##" }, escape(text))
            }
            PagePart::Paragraph(text) => escape_start(&escape(&text.to_plain())) + "\n",
            PagePart::Outline(lines) => {
                let line = |OutlineItem { depth, text }: &OutlineItem| {
                    format!("{}- {}\n", "  ".repeat(*depth), escape_start(&escape(text)))
                };
                lines.iter().map(line).collect()
            }
            PagePart::Findings(sentences) => sentences
                .iter()
                .map(|text| format!("- {}\n", escape_start(&escape(text))))
                .collect(),
            PagePart::Fields(fields) => {
                let lines = fields
                    .iter()
                    .map(|(label, text)| format!("**{}:** {}", escape(label), escape(text.trim())));
                // Two spaces end a line without ending its paragraph.
                Vec::from_iter(lines).join("  \n") + "\n"
            }
            PagePart::Code(text) => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat((longest_run + 1).max(3));
                format!("{fence}\n{text}\n{fence}\n")
            }
            PagePart::Table(table) => render_table(table),
            PagePart::Rest { count, .. } => left_out(*count) + "\n",
            PagePart::Image { title, file } => format!("![{}]({file})\n", escape(title)),
        };
        self.parts.iter().enumerate().map(render).collect::<Vec<_>>().join("\n")
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        let (before, after) = text.split_at(at + c.len_utf8());
        if is_inside_reference(before, after) {
            escaped.push(ZERO_WIDTH_SPACE);
        }
    }
    escaped
}

/// Whether the two texts together would mention a user, link an issue or an address, or draw an
/// emoji on GitHub or GitLab. They look for these after reading the Markdown, so a backslash is no help.
fn is_inside_reference(before: &str, after: &str) -> bool {
    let ends_with = |ending: &str| {
        let start = before.len().saturating_sub(ending.len());
        before.get(start..).is_some_and(|end| end.eq_ignore_ascii_case(ending))
    };
    let starts_word = after.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '_' | '"'));
    let starts_number = after.starts_with(|c: char| c.is_ascii_digit());
    (before.ends_with(['@', '#', '!', '&', '%', '~', '$', ':']) || ends_with("www.")) && starts_word
        || ends_with("GH-") && starts_number
        || before.ends_with(':') && after.starts_with("//")
}

/// Keeps a line that starts with a name from starting a list.
fn escape_start(text: &str) -> String {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let markers: &[&str] = if digits == 0 { &["-", "+", "="] } else { &[". ", ") "] };
    let (number, rest) = text.split_at(digits);
    if markers.iter().any(|marker| rest.starts_with(marker)) {
        format!("{number}\\{rest}")
    } else {
        text.to_owned()
    }
}

fn render_table(table: &Table) -> String {
    let line = |texts: Vec<String>| format!("| {} |\n", texts.join(" | "));
    let row = |cells: &Vec<Cell>| line(cells.iter().map(|cell| escape(&cell.text)).collect());
    let headings = line(table.headings.iter().map(|heading| escape(heading)).collect());
    let rule: String = (0..table.headings.len())
        .map(|at| if table.holds_figures(at) { "--:|" } else { "---|" })
        .collect();
    format!("{headings}|{rule}\n{}", table.rows.iter().map(row).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_mentions_nobody_and_links_nothing() {
        let shown = |text| escape(text).replace(ZERO_WIDTH_SPACE, "·");
        assert_eq!(shown("@all #12 gh-7 !3"), r"@·all \#·12 gh-·7 !·3");
        assert_eq!(
            shown("me@e.example https://www.e.example"),
            "me@·e.example https:·//www.·e.example"
        );
        assert_eq!(shown("Score: 50% # of 3"), r"Score: 50% \# of 3");
    }
}
