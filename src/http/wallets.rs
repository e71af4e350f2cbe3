use tiltyard_actors::herald::News;
use tiltyard_actors::limits;
use tiltyard_actors::protocol::{ErrorCode, Failure};
use tiltyard_sql::{Payment, PlayerId};

use crate::services::Services;

/// Tells the player of a change to their wallet. False if it had been made before.
pub fn follow_up(services: &Services, player: PlayerId, payment: Payment) -> Result<bool, Failure> {
    match payment {
        Payment::Applied => {
            services.shared.announcer.spread(News::Wallets(vec![player]));
            Ok(true)
        }
        Payment::Repeated => Ok(false),
        Payment::TooLittle => {
            Err(ErrorCode::InsufficientBalance.because("the player has too little for this debit"))
        }
        Payment::TooMuch => {
            Err(ErrorCode::Conflict.because(format!("a balance may be {} at most", limits::AMOUNT)))
        }
        Payment::UnknownPlayer => Err(Failure::unknown_player(player)),
    }
}
