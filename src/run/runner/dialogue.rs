//! Runs an interactive problem's subject with its interactor, and makes one run of the two.

use std::collections::HashMap;
use std::time::Duration;

use super::called;
use crate::run::build::Launch;
use crate::run::built::{BuiltProgram, Interactor};
use crate::run::call::Call;
use crate::run::engine::{
    Allowance, Party, RawRun, Relayed, Server, ServerPair, Spawned, Termination, Workspace, relay,
};
use crate::run::error::Error;
use crate::run::message::EngineReason;
use crate::run::options::Engine;
use crate::run::outcome::{Interaction, Speaker, Stall};
use crate::run::shim::UNBUFFERED_LIBRARY;
use crate::support::lock::lock;

/// Each declined case starts two servers again, and may first wait for a silent one.
const ENOUGH_DECLINED: usize = 4;
const LEAST_TIME: Duration = Duration::from_secs(5);
const TIMES_THE_SUBJECTS: u32 = 3;
/// What languages whose buffers cannot be turned off call them.
const BUFFERS: [&str; 4] = ["bufferedwriter", "printwriter", "bufio", "bufwriter"];

impl Interactor {
    fn launch(&self) -> Launch {
        self.program.build.ordinary.clone().with_args(self.convention.args)
    }

    fn workspace(&self) -> Result<Workspace, Error> {
        Workspace::new(&self.program.shims, &self.program.setting)
    }

    /// A judge would not wait for an interactor that takes much longer than its subject may.
    fn allowance(&self, subject: &BuiltProgram) -> Allowance {
        let most = self.program.allowance(self.program.limits.time);
        Allowance {
            cpu: most.cpu.min(LEAST_TIME.max(subject.limits.time * TIMES_THE_SUBJECTS)),
            ..most
        }
    }

    /// An uncaught exception leaves an exit code too, which is no ruling.
    fn has_ruled(&self, run: &RawRun) -> bool {
        let code = run.interaction.as_ref().and_then(|interaction| interaction.ruling.exit_code);
        code.is_some_and(|code| {
            code == self.convention.accepts || self.convention.rejects.contains(&code)
        })
    }

    /// The subject's run, with what the interactor made of it.
    fn joined(
        &self,
        [mut subject, own]: [RawRun; 2],
        lines: Vec<(Speaker, String)>,
        stall: Option<Stall>,
    ) -> Result<RawRun, Error> {
        let ruling = called::interpret(&self.program, own)?;
        // What it said after it was rejected depends on timing, so no two runs are compared by that.
        subject.output = format!("{:?} {}", ruling.exit_code, stall.is_some()).into_bytes();
        subject.interaction = Some(Interaction { ruling, stall, lines }.into());
        Ok(subject)
    }

    fn relay(
        &self,
        program: &BuiltProgram,
        subject: Party,
        input: &[u8],
        is_unbuffered: bool,
    ) -> Result<Relayed, Error> {
        let (mut workspace, mut launch) = (self.workspace()?, self.launch());
        if is_unbuffered {
            (workspace, launch) = unbuffered(&self.program, workspace, launch)?;
        }
        let files = [("input", input), ("answer", &[][..])];
        workspace.put(&Call {
            files: &files,
            message_file: self.convention.message_file,
            ..Call::default()
        })?;
        let own =
            Party { workspace: &workspace, launch: &launch, allowance: self.allowance(program) };
        relay(subject, own, self.convention.accepts, program.limits.time)
    }

    /// In fresh processes.
    pub(super) fn converse(
        &self,
        program: &BuiltProgram,
        subject: Party,
        input: &[u8],
    ) -> Result<Spawned, Error> {
        let allowance = subject.allowance;
        let Relayed { subject, interactor, lines, said, has_stalled } =
            self.relay(program, subject, input, false)?;
        let stall =
            has_stalled.then(|| self.why_stalled(program, (input, said), allowance)).transpose()?;
        Ok(Spawned { run: self.joined([subject.run, interactor], lines, stall)?, ..subject })
    }

    /// A flush is missing in the one that says more with no buffer, or has a buffer that it never flushes.
    fn why_stalled(
        &self,
        program: &BuiltProgram,
        (input, [said, replied]): (&[u8], [u64; 2]),
        allowance: Allowance,
    ) -> Result<Stall, Error> {
        let again = |is_own_unbuffered: bool| {
            let (mut workspace, mut launch) =
                (Workspace::new(&program.shims, &program.setting)?, program.build.ordinary.clone());
            if !is_own_unbuffered {
                (workspace, launch) = unbuffered(program, workspace, launch)?;
            }
            let subject = Party { workspace: &workspace, launch: &launch, allowance };
            Ok::<_, Error>(self.relay(program, subject, input, is_own_unbuffered)?.said)
        };
        let hints = &program.build.hints;
        // Java's `PrintWriter` flushes by itself if it is given `true`.
        let may_flush =
            hints.mentions("flush") || hints.mentions("printwriter") && hints.mentions("true");
        let never_flushes = !may_flush && BUFFERS.iter().any(|buffer| hints.mentions(buffer));
        Ok(if again(false)?[0] > said {
            Stall::MissingFlush
        } else if again(true)?[1] > replied {
            Stall::ReplyUnflushed
        } else if never_flushes && said == 0 {
            Stall::MissingFlush
        } else {
            Stall::Unexplained
        })
    }
}

fn unbuffered(
    program: &BuiltProgram,
    workspace: Workspace,
    launch: Launch,
) -> Result<(Workspace, Launch), Error> {
    let workspace = workspace.preloading(UNBUFFERED_LIBRARY, program.unbuffered.as_ref())?;
    Ok((workspace, launch.with_env("PYTHONUNBUFFERED", "1")))
}

/// One thread's pairs of servers. `None` stands for a build that cannot have one.
#[derive(Default)]
pub struct PairPool(HashMap<Launch, Option<ServerPair>>);

impl PairPool {
    /// What one batch yields, and whether the next input needs fresh processes.
    pub fn serve(
        &mut self,
        (program, interactor): (&BuiltProgram, &Interactor),
        launch: &Launch,
        inputs: &[&[u8]],
        allowance: Allowance,
    ) -> Result<(Vec<RawRun>, bool), Error> {
        let pair = match self.0.remove(launch) {
            Some(pair) => pair,
            None => start((program, interactor), launch)?
                .map_err(|reason| program.give_up(Engine::Snapshot, reason))
                .ok(),
        };
        let Some(mut pair) = pair else {
            self.0.insert(launch.clone(), None);
            return Ok((Vec::new(), true));
        };
        // A slower interactor gets its full time in a fresh process.
        let own = Allowance { cpu: program.limits.time, ..interactor.allowance(program) };
        let (both, can_go_on) = pair.run(inputs, [allowance, own])?;
        self.0.extend(can_go_on.then(|| (launch.clone(), Some(pair))));
        let offered = both.len();
        let joined = both.into_iter().map(|both| interactor.joined(both, Vec::new(), None));
        let mut runs = joined.collect::<Result<Vec<_>, _>>()?;
        // Whatever is unusual is for fresh processes to decide.
        let is_usual = |run: &&RawRun| {
            interactor.has_ruled(run) && !matches!(run.exit, Termination::Stopped(_))
        };
        runs.truncate(runs.iter().take_while(is_usual).count());
        let is_declined = runs.len() < inputs.len() && (runs.len() < offered || !can_go_on);
        let count = &mut lock(&program.counts)[Engine::Snapshot as usize];
        count.ran += runs.len();
        count.declined += usize::from(is_declined);
        if count.declined >= ENOUGH_DECLINED.max(count.ran / 50) {
            program.give_up(Engine::Snapshot, EngineReason::DialogueNeedsProcesses);
        }
        Ok((runs, is_declined))
    }
}

fn start(
    (program, interactor): (&BuiltProgram, &Interactor),
    launch: &Launch,
) -> Result<Result<ServerPair, EngineReason>, Error> {
    let server = |program: &BuiltProgram, launch: &Launch, workspace| {
        Server::start(
            Engine::Snapshot,
            workspace,
            &program.build,
            launch,
            program.allowance_to_start(),
        )
    };
    ServerPair::start(
        (Workspace::new(&program.shims, &program.setting)?, &|workspace| {
            server(program, launch, workspace)
        }),
        (interactor.workspace()?, &|workspace| {
            server(&interactor.program, &interactor.launch(), workspace)
        }),
    )
}
