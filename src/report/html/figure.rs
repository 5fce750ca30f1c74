//! A chart in the page. The points of a scatter plot can be pointed at, filtered and searched.

use std::collections::BTreeSet;

use maud::{Markup, PreEscaped, html};

use crate::report::charts::{DrawnChart, Hotspot, hex};
use crate::text::printable;

pub fn figure(chart: &DrawnChart) -> Markup {
    let title = printable(&chart.title);
    let Some(drawing) =
        chart.svg.trim_end().strip_suffix("</svg>").filter(|_| !chart.hotspots.is_empty())
    else {
        return html! { figure.scrolls role="img" aria-label=(title) { (PreEscaped(&chart.svg)) } };
    };
    let categories =
        BTreeSet::from_iter(chart.hotspots.iter().map(|spot| printable(&spot.category)));
    html! {
        figure.points aria-label=(title) {
            div.filters {
                label {
                    "Category "
                    select {
                        option value="" { "All" }
                        @for category in categories { option { (category) } }
                    }
                }
                label { "Find " input type="search" placeholder="A name"; }
                output { "Point at a marker, or move to it with Tab, for its name and figures." }
            }
            div.scrolls {
                (PreEscaped(drawing))
                rect.veil y=(chart.header) width="100%" height="100%" {}
                @for spot in &chart.hotspots { (hotspot(spot)) "\n" }
                (PreEscaped("</svg>"))
            }
        }
    }
}

fn hotspot(Hotspot { at: (x, y), name, category, figures, color }: &Hotspot) -> Markup {
    let (name, category) = (printable(name), printable(category));
    let text = format!("{name} ({category}): {figures}");
    html! {
        g.point tabindex="0" role="img" aria-label=(text) data-name=(name) data-category=(category) {
            title { (text) }
            circle cx=(x) cy=(y) r="7" fill=(hex(*color)) {}
            text x=(x + 11) y=(y + 5) { (name) }
        }
    }
}
