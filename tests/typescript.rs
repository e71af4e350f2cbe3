//! The SDK's types are generated from the Rust ones, and must be fresh.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use tiltyard_actors::protocol;
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from the Rust types. Do not edit: run `scripts/generate`.\n";

/// The declaration of each type that the visited ones refer to.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), text);
            T::visit_dependencies(self);
        }
    }
}

fn assert_fresh(file: &str, Declarations(declarations): Declarations) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web").join(file);
    let wanted = [HEADER.to_owned()].into_iter().chain(declarations.into_values());
    let wanted = wanted.collect::<Vec<_>>().join("\n").replace(" \n", "\n");
    if env::var_os("REGENERATE").is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == wanted, "{file} is stale: run scripts/generate");
}

#[test]
fn protocol_types_are_fresh() {
    let mut types = Declarations::default();
    types.visit::<protocol::ClientMessage>();
    types.visit::<protocol::Notice>();
    types.visit::<protocol::ErrorBody>();
    types.visit::<protocol::Appearance>();
    types.visit::<protocol::Me>();
    types.visit::<protocol::Login>();
    types.visit::<protocol::NewPassword>();
    types.visit::<protocol::PasswordReset>();
    types.visit::<protocol::StudioToken>();
    types.visit::<protocol::InviteRequest>();
    types.visit::<protocol::Invite>();
    types.visit::<protocol::LiveMatches>();
    types.visit::<protocol::Boards>();
    types.visit::<protocol::Leaderboard>();
    types.visit::<protocol::Placing>();
    types.visit::<protocol::PlayerProfile>();
    types.visit::<protocol::RatingHistory>();
    types.visit::<protocol::Session>();
    types.visit::<protocol::Modes>();
    types.visit::<protocol::History>();
    types.visit::<protocol::Replay<(), (), ()>>();
    types.visit::<protocol::Outfitted<(), ()>>();
    types.visit::<protocol::Arena>();
    types.visit::<protocol::TicketRequest>();
    types.visit::<protocol::Ticket<(), ()>>();
    types.visit::<protocol::FightResult<()>>();
    types.visit::<protocol::FightAnswer>();
    types.visit::<protocol::Rewards>();
    types.visit::<protocol::Claimed>();
    types.visit::<protocol::PushStatus>();
    types.visit::<protocol::PushRequest>();
    types.visit::<protocol::PushRemoval>();
    types.visit::<tiltyard_core::Belongings>();
    types.visit::<tiltyard_sql::Inventory>();
    assert_fresh("sdk/src/generated/protocol.ts", types);
}

#[test]
fn admin_types_are_fresh() {
    let mut types = Declarations::default();
    types.visit::<protocol::Caller>();
    types.visit::<protocol::AdminKeys>();
    types.visit::<protocol::NewKey>();
    types.visit::<protocol::AuditLog>();
    types.visit::<protocol::WebhookRequest>();
    types.visit::<protocol::Webhooks>();
    types.visit::<protocol::NewWebhook>();
    types.visit::<protocol::Bulletin>();
    types.visit::<protocol::ManagedModes>();
    types.visit::<protocol::ModeEdit>();
    types.visit::<protocol::ContentUpload>();
    types.visit::<protocol::ContentFile>();
    types.visit::<protocol::DisqualifiedPlayers>();
    types.visit::<protocol::Tournaments>();
    types.visit::<protocol::Tables>();
    types.visit::<protocol::SeriesList>();
    types.visit::<protocol::Occurrences>();
    types.visit::<protocol::TournamentEntry>();
    types.visit::<protocol::Correction>();
    types.visit::<protocol::BotRules>();
    types.visit::<protocol::PreviewRequest>();
    types.visit::<protocol::Preview>();
    types.visit::<protocol::Segments>();
    types.visit::<protocol::SegmentChange>();
    types.visit::<protocol::SegmentChanged>();
    types.visit::<protocol::WalletChange>();
    types.visit::<protocol::Wallet>();
    types.visit::<protocol::Balances>();
    types.visit::<protocol::SegmentPaid>();
    types.visit::<protocol::Ledger>();
    types.visit::<protocol::Rewards>();
    types.visit::<protocol::Accounts>();
    types.visit::<protocol::AccountEdit>();
    types.visit::<protocol::ResetLink>();
    types.visit::<protocol::History>();
    types.visit::<protocol::LiveMatches>();
    types.visit::<protocol::AntiCheatLog>();
    types.visit::<protocol::MismatchRates>();
    types.visit::<protocol::Status>();
    types.visit::<tiltyard_sql::Plan>();
    types.visit::<tiltyard_sql::Recurrence>();
    assert_fresh("console/src/admin.ts", types);
}

#[test]
fn card_types_are_fresh() {
    let mut types = Declarations::default();
    types.visit::<tiltyard_cards::Content>();
    types.visit::<tiltyard_cards::Loadout>();
    types.visit::<tiltyard_cards::Fighter>();
    types.visit::<tiltyard_cards::Move>();
    types.visit::<tiltyard_cards::SeatEvent>();
    types.visit::<tiltyard_cards::View>();
    assert_fresh("sdk/src/generated/cards.ts", types);
}
