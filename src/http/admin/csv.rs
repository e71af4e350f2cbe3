//! Lists for a spreadsheet, written a page at a time.

use actix_web::body::BoxBody;
use actix_web::http::header::CONTENT_DISPOSITION;
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, Responder};
use csv::{QuoteStyle, Terminator, WriterBuilder};
use futures_util::{StreamExt, stream};
use tiltyard_sql::Error;

use crate::http::ApiError;
use crate::http::openapi::{Describe, Draft};

/// Without it, Excel takes the file for the system's code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct Csv(HttpResponse);

impl Csv {
    /// `fetch` gives the entries that follow an id. An error breaks the download off.
    pub fn new<Id: 'static, Entry: 'static, Rows, const COLUMNS: usize>(
        columns: [&str; COLUMNS],
        fetch: impl AsyncFn(Option<Id>) -> Result<Vec<Entry>, Error> + 'static,
        id_of: fn(&Entry) -> Id,
        rows: impl Fn(Entry) -> Rows + 'static,
    ) -> Self
    where
        Rows: IntoIterator<Item = [String; COLUMNS]>,
    {
        let head = Bytes::from(format!("{BYTE_ORDER_MARK}{}\r\n", columns.join(",")));
        let pages =
            stream::try_unfold((fetch, rows, None), move |(fetch, rows, after)| async move {
                let entries = fetch(after).await?;
                let Some(last) = entries.last().map(id_of) else { return Ok::<_, ApiError>(None) };
                let lines = write(entries.into_iter().flat_map(&rows));
                Ok(Some((lines, (fetch, rows, Some(last)))))
            });
        let mut response = HttpResponse::Ok();
        response
            .content_type("text/csv; charset=utf-8")
            .insert_header((CONTENT_DISPOSITION, "attachment"));
        Self(response.streaming(stream::iter([Ok(head)]).chain(pages)))
    }
}

fn write<const COLUMNS: usize>(rows: impl Iterator<Item = [String; COLUMNS]>) -> Bytes {
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::new());
    rows.for_each(|row| writer.write_record(row).expect("rows of one length go into memory"));
    writer.into_inner().expect("memory takes every write").into()
}

/// For what somebody has typed, which a spreadsheet must not take for a formula, a number or a date.
pub fn text(typed: String) -> String {
    let (mut cell, mut may_begin_a_cell) =
        (String::from(if reads_as_text(&typed) { "" } else { "'" }), false);
    for letter in typed.chars() {
        if may_begin_a_cell && matches!(letter, '=' | '+' | '-' | '@') {
            cell.push('\'');
        }
        // A spreadsheet that splits at semicolons does not heed our quotes.
        may_begin_a_cell = matches!(letter, ';' | '\t' | '\r' | '\n')
            || may_begin_a_cell && matches!(letter, ' ' | '"');
        cell.push(letter);
    }
    cell
}

fn reads_as_text(typed: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let lower = typed.to_lowercase();
    let (word, rest) =
        lower.split_at(lower.find(|letter: char| !letter.is_alphabetic()).unwrap_or(lower.len()));
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    match (word, rest.trim()) {
        ("", _) => typed.is_empty(),
        (_, "") => !matches!(word, "true" | "false"),
        _ => !is_month,
    }
}

impl Responder for Csv {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        self.0
    }
}

impl Describe for Csv {
    fn describe(draft: &mut Draft) {
        draft.answers_text("text/csv");
    }
}
