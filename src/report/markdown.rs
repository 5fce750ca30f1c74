//! A page as Markdown, in which names stay text.

use super::page::{Page, Part, Table};

impl Page {
    pub fn to_markdown(&self) -> String {
        let render = |(at, part): (usize, &Part)| match part {
            Part::Heading(text) => {
                format!("{} {}\n", if at == 0 { "#" } else { "##" }, escape(text))
            }
            Part::Paragraph(text) => escape_start(&escape(text)) + "\n",
            Part::Outline(lines) => {
                let line = |(depth, text): &(usize, String)| {
                    format!("{}- {}\n", "  ".repeat(*depth), escape_start(&escape(text)))
                };
                lines.iter().map(line).collect()
            }
            Part::Findings(sentences) => sentences
                .iter()
                .map(|text| format!("- {}\n", escape_start(&escape(text))))
                .collect(),
            Part::Code(text) => {
                let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat((longest_run + 1).max(3));
                format!("{fence}\n{text}\n{fence}\n")
            }
            Part::Table(table) => render_table(table),
            Part::Image { title, file } => format!("![{}]({file})\n", escape(title)),
        };
        self.parts.iter().enumerate().map(render).collect::<Vec<_>>().join("\n")
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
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
    let line = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule: String = (0..table.headings.len())
        .map(|at| if table.holds_figures(at) { "--:|" } else { "---|" })
        .collect();
    format!("{}|{rule}\n{}", line(&table.headings), table.rows.iter().map(line).collect::<String>())
}
