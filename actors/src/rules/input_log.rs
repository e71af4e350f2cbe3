//! How a match's inputs are stored.
//!
//! Each is its seat, its cause and its move, in postcard. The move is JSON, because that suits
//! every serde attribute that a game may use, and still opens after the type has gained a field.

use serde::{Deserialize, Serialize};
use tiltyard_core::{Cause, Input, Seat};

use super::Fault;

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    seat: Seat,
    cause: Cause,
    /// Empty for a concession.
    move_json: &'a [u8],
}

/// Inputs joined end to end.
pub(crate) struct InputLog(pub(crate) Vec<u8>);

impl InputLog {
    /// Returns the input as it is stored. After an error, the log is as it was.
    pub(crate) fn push<Move: Serialize>(&mut self, input: &Input<Move>) -> Result<&[u8], Fault> {
        let json =
            input.r#move.as_ref().map(serde_json::to_vec).transpose().map_err(Fault::from)?;
        let (start, move_json) = (self.0.len(), &json.unwrap_or_default());
        let entry = Entry { seat: input.seat, cause: input.cause, move_json };
        postcard::to_io(&entry, &mut self.0).expect("writing to memory cannot fail");
        Ok(&self.0[start..])
    }

    /// The inputs that follow the first `skipped`.
    pub(crate) fn decode<'a, Move: Deserialize<'a>>(
        &'a self,
        skipped: u32,
    ) -> Result<Vec<Input<Move>>, Fault> {
        let (mut read, mut inputs) = (0, Vec::new());
        for seq in 1.. {
            if read == self.0.len() {
                break;
            }
            let damaged = |Fault(cause)| Fault(format!("input {seq}: {cause}"));
            if seq > skipped {
                inputs.push(self.read_at(&mut read).map_err(damaged)?);
            } else {
                self.entry_at(&mut read).map_err(damaged)?;
            }
        }
        Ok(inputs)
    }

    /// The input that follows the first `read` bytes, which it then counts too.
    pub(crate) fn read_at<'a, Move: Deserialize<'a>>(
        &'a self,
        read: &mut usize,
    ) -> Result<Input<Move>, Fault> {
        let Entry { seat, cause, move_json } = self.entry_at(read)?;
        let r#move = (!move_json.is_empty()).then(|| serde_json::from_slice(move_json));
        Ok(Input { seat, cause, r#move: r#move.transpose().map_err(Fault::from)? })
    }

    fn entry_at(&self, read: &mut usize) -> Result<Entry<'_>, Fault> {
        let (entry, rest) = postcard::take_from_bytes(&self.0[*read..]).map_err(Fault::from)?;
        *read = self.0.len() - rest.len();
        Ok(entry)
    }
}
