//! The pairings of a simulation as one page, which needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::balance::{Balance, Matchup, percent};

const STYLE: &str = "
body { font: 14px system-ui, sans-serif; margin: 2rem; color: #1b1b1b; background: #fff }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
td { min-width: 2rem; height: 1.5rem; text-align: center; border: 1px solid #fff }
th { font-weight: 500; text-align: right; padding: 0 .5rem; white-space: nowrap }
thead th { vertical-align: bottom; padding: .5rem 0; text-align: center }
thead span { writing-mode: vertical-rl; rotate: 180deg }
.overall { font-weight: 700; min-width: 3.5rem; border-right-width: .5rem }
tbody tr:hover th { text-decoration: underline }
";

pub fn page(balance: &Balance) -> String {
    let title = format!("Balance of {}", balance.mode);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { (title) } style { (PreEscaped(STYLE)) } }
            body {
                h1 { (title) }
                p { (balance.summary()) }
                p { "Each cell is the percentage that its row won against its column: blue is more than half, orange less." }
                table {
                    thead { tr {
                        td {}
                        th scope="col" { span { "overall" } }
                        @for column in &balance.overall { th scope="col" { span { (column.name) } } }
                    } }
                    tbody { @for (standing, matchups) in balance.rows() { tr {
                        th scope="row" { (standing.name) }
                        td.overall style=(shade(standing.win_rate)) {
                            (format!("{:.1}", percent(standing.win_rate)))
                        }
                        @for matchup in matchups { (cell(matchup)) }
                    } } }
                }
            }
        }
    };
    page.into_string()
}

fn cell(matchup: &Matchup) -> Markup {
    let Matchup { a, b, a_wins, b_wins, draws, .. } = matchup;
    html! {
        td style=(shade(matchup.win_rate())) title=(format!("{a} {a_wins}, {b} {b_wins}, drawn {draws}")) {
            (format!("{:.0}", percent(matchup.win_rate())))
        }
    }
}

/// Blue and orange stay apart for the colour-blind.
fn shade(win_rate: f64) -> String {
    let hue = if win_rate > 0.5 { 210 } else { 25 };
    format!("background: hsl({hue} 85% {:.0}%)", 97.0 - 76.0 * (win_rate - 0.5).abs())
}
