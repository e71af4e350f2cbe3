//! The OpenAPI document. It is made from the routes and their handlers' types, so it cannot drift.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use actix_web::{HttpRequest, web};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;
use serde_json::json;
use tiltyard_actors::protocol::{ErrorBody, Json};

use super::endpoint::Endpoint;
use super::reply::Written;
use super::{Answer, admin};

const JSON: &str = "application/json";

pub async fn document() -> Written<Json> {
    static DOCUMENT: LazyLock<String> = LazyLock::new(write);
    Written::json(DOCUMENT.clone())
}

/// What an argument or the result of a handler adds to its operation.
pub trait Describe {
    fn describe(_: &mut Draft) {}
}

pub struct Draft {
    path: &'static str,
    operation: Operation,
    /// These are written out in place, since a type may allow more in a request than in an answer.
    requests: SchemaGenerator,
    answers: SchemaGenerator,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Operation {
    operation_id: String,
    tags: [String; 1],
    summary: &'static str,
    description: String,
    security: Vec<BTreeMap<&'static str, [(); 0]>>,
    parameters: Vec<Parameter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    request_body: Option<Message>,
    responses: BTreeMap<&'static str, Message>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    r#in: &'static str,
    required: bool,
    schema: serde_json::Value,
}

#[derive(Serialize)]
struct Message {
    description: &'static str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    content: BTreeMap<&'static str, Media>,
}

#[derive(Serialize)]
struct Media {
    schema: Schema,
}

impl Message {
    fn new(description: &'static str, media_type: &'static str, schema: Schema) -> Self {
        Self { description, content: [(media_type, Media { schema })].into() }
    }
}

impl Draft {
    pub fn needs_token(&mut self, scheme: &'static str) {
        self.operation.security = vec![[(scheme, [])].into()];
    }

    pub fn takes<T: JsonSchema>(&mut self) {
        let schema = self.requests.subschema_for::<T>();
        self.operation.request_body = Some(Message::new("No body counts as `{}`.", JSON, schema));
    }

    pub fn answers<T: JsonSchema>(&mut self) {
        let schema = self.answers.subschema_for::<T>();
        self.operation.responses.insert("200", Message::new("Done.", JSON, schema));
    }

    pub fn answers_text(&mut self, media_type: &'static str) {
        let text = json_schema!({ "type": "string" });
        self.operation.responses.insert("200", Message::new("Done.", media_type, text));
    }

    pub fn answers_nothing(&mut self) {
        self.operation
            .responses
            .insert("204", Message { description: "Done.", content: [].into() });
    }

    fn write(&mut self, tag: String, path: &str, endpoint: &Endpoint) -> Operation {
        let words =
            path.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let method = endpoint.method.as_str().to_lowercase();
        let operation_id = words.fold(method, |id, word| format!("{id}_{word}"));
        self.path = endpoint.path;
        self.operation = Operation {
            operation_id,
            tags: [tag],
            summary: endpoint.summary,
            ..Operation::default()
        };
        (endpoint.describe)(self);
        if !endpoint.roles.is_empty() {
            self.needs_token("admin");
            self.operation.description =
                format!("For keys with the role {}.", admin::names_of(endpoint.roles));
        }
        let refused = Message::new("Refused.", JSON, self.answers.subschema_for::<ErrorBody>());
        self.operation.responses.insert("default", refused);
        std::mem::take(&mut self.operation)
    }
}

fn write() -> String {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut draft = Draft {
        path: "",
        operation: Operation::default(),
        requests: settings
            .clone()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator(),
        answers: settings.for_serialize().into_generator(),
    };
    let (mut paths, mut tags) = (BTreeMap::<_, BTreeMap<_, _>>::new(), Vec::new());
    for (prefix, caller, sections) in
        [("", "Player", super::sections()), (admin::PREFIX, "Admin", admin::sections())]
    {
        for (heading, endpoints) in sections {
            let tag = format!("{caller}: {heading}");
            tags.push(json!({ "name": tag }));
            for endpoint in endpoints {
                let path = format!("{prefix}{}", endpoint.path);
                let operation = draft.write(tag.clone(), &path, &endpoint);
                paths
                    .entry(path)
                    .or_default()
                    .insert(endpoint.method.as_str().to_lowercase(), operation);
            }
        }
    }
    let bearer =
        |description| json!({ "type": "http", "scheme": "bearer", "description": description });
    let document = json!({
        "openapi": "3.1.0",
        "info": { "title": "Tiltyard", "version": env!("CARGO_PKG_VERSION") },
        "servers": [{ "url": "/" }],
        "tags": tags,
        "paths": paths,
        "components": {
            "schemas": draft.answers.take_definitions(true),
            "securitySchemes": {
                "player": bearer("A player's token, from one of the calls under `/v1/auth`."),
                "admin": bearer("The admin token, or the secret of a named key."),
            },
        },
    });
    document.to_string()
}

impl<T: JsonSchema> Describe for web::Path<T> {
    fn describe(draft: &mut Draft) {
        let names =
            draft.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let whole = draft.requests.subschema_for::<T>().to_value();
        for (at, name) in names.enumerate() {
            let schema = whole["prefixItems"].get(at).unwrap_or(&whole).clone();
            draft.operation.parameters.push(Parameter {
                name: name.into(),
                r#in: "path",
                required: true,
                schema,
            });
        }
    }
}

/// No query has a part that must be given.
impl<T: JsonSchema> Describe for web::Query<T> {
    fn describe(draft: &mut Draft) {
        let whole = draft.requests.subschema_for::<T>().to_value();
        for (name, schema) in whole["properties"].as_object().cloned().unwrap_or_default() {
            draft.operation.parameters.push(Parameter {
                name,
                r#in: "query",
                required: false,
                schema,
            });
        }
    }
}

impl<T: JsonSchema> Describe for web::Json<T> {
    fn describe(draft: &mut Draft) {
        draft.answers::<T>();
    }
}

impl Describe for &str {
    fn describe(draft: &mut Draft) {
        draft.answers_text("text/plain");
    }
}

impl<T: Describe> Describe for Answer<T> {
    fn describe(draft: &mut Draft) {
        T::describe(draft);
    }
}

impl<T> Describe for web::Data<T> {}
impl Describe for HttpRequest {}
impl Describe for () {}

macro_rules! describe_tuples {
    ($(($($part:ident)+))*) => {$(
        impl<$($part: Describe),+> Describe for ($($part,)+) {
            fn describe(draft: &mut Draft) {
                $($part::describe(draft);)+
            }
        }
    )*};
}
describe_tuples!((A) (A B) (A B C) (A B C D));
