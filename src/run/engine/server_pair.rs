//! Two snapshot servers that run each case together: a subject and its interactor.

use std::os::unix::net::UnixDatagram;
use std::time::Duration;

use super::raw::{Allowance, RawRun};
use super::server::Server;
use super::workspace::Workspace;
use crate::run::error::HarnessAction::TalkToServer;
use crate::run::error::{During, Error};
use crate::run::message::EngineReason;
use crate::run::sys::ProcessGroup;

/// A server whose partner says nothing for so long gives up. They may be waiting for each other.
const LONGEST_SILENCE: Duration = Duration::from_millis(250);

/// Starts one of the two in this workspace.
pub type Start<'a> = &'a dyn Fn(Workspace) -> Result<Result<Server, EngineReason>, Error>;

/// The subject's server, and the interactor's.
pub struct ServerPair([Server; 2]);

impl ServerPair {
    pub fn start(
        (subject_workspace, subject): (Workspace, Start),
        (interactor_workspace, interactor): (Workspace, Start),
    ) -> Result<Result<ServerPair, EngineReason>, Error> {
        let (one, other) = UnixDatagram::pair().during(TalkToServer)?;
        for socket in [&one, &other] {
            socket.set_read_timeout(Some(LONGEST_SILENCE)).during(TalkToServer)?;
            socket.set_write_timeout(Some(LONGEST_SILENCE)).during(TalkToServer)?;
        }
        let subject = subject(subject_workspace.talking("subject", one))?;
        let interactor = interactor(interactor_workspace.talking("interactor", other))?;
        Ok(subject.and_then(|subject| Ok(ServerPair([subject, interactor?]))))
    }

    /// Both runs of each case in a prefix of `inputs`, and whether the two can go on after those.
    pub fn run(
        &mut self,
        inputs: &[&[u8]],
        allowances: [Allowance; 2],
    ) -> Result<(Vec<[RawRun; 2]>, bool), Error> {
        let [subject, interactor] = &mut self.0;
        // They take turns, and to wake a partner on another core costs more than a whole turn.
        ProcessGroup::share_our_core([&subject.group, &interactor.group]);
        let given = interactor.begin(inputs, allowances[1])?;
        // The subject never sees an input.
        let batch = subject.begin(&vec![&[][..]; given.sent], allowances[0])?;
        let (ours, theirs) = (subject.finish(batch)?, interactor.finish(given)?);
        let are_in_step =
            ours.runs.len() == theirs.runs.len() && !ours.declined_next && !theirs.declined_next;
        let can_go_on = are_in_step && ours.can_go_on && theirs.can_go_on;
        Ok((ours.runs.into_iter().zip(theirs.runs).map(Into::into).collect(), can_go_on))
    }
}
