/// Held by an actor that the server cannot do without. If that actor panics, actix would drop it
/// and carry on, leaving a server that answers but does nothing. This ends the process instead,
/// and the next one restores every match.
pub(crate) struct Vital;

impl Drop for Vital {
    fn drop(&mut self) {
        if std::thread::panicking() {
            std::process::abort();
        }
    }
}
