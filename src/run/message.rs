//! What can be said of a program, as values that `wording` puts into sentences.

use serde::{Deserialize, Serialize};

use super::options::Engine;

/// Something unusual in how a program is built or run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum ProgramNote {
    SampledHeapAndLocals,
    SampledHeap,
    SampledLocals,
    SampledOrdinary,
    SanitizerCannotStart,
    NoSanitizerRuntime,
    NoCheckingBuild,
    NoSourceToCheck,
    UnsafeUnchecked,
    LocalsUnchecked,
    ContainerUnchecked { name: &'static str },
    PackedBitsUnchecked,
    NoRangeChecks,
    OnlyRangeChecks,
    RangeChecksTurnedOff,
    BuiltWithStandard { used: String, usual: &'static str },
    BuiltAsEdition { used: String, usual: &'static str },
    ExitCodeIgnored,
    CacheUnwritable,
    CacheOnNoexec { path: String },
    StackUnfilled { reason: EngineReason },
    StackIsSmall { megabytes: u64 },
    NamedFilesNotFound { reason: EngineReason },
    SeededFromClock,
    SharedJvm,
    SharedNode,
    FetchingCrate { package: &'static str },
    ProcessPerCase { reason: EngineReason },
    EngineGaveWay { from: Engine, to: Engine, reason: EngineReason },
    EngineDeclinedMany { engine: Engine, reason: EngineReason },
    EngineDisagreed { from: Engine, to: Engine },
    BuildsDisagreed,
    LocalsCheckedAlways,
    SanitizedAlways,
    UsedFiles { names: String },
    FilesUnconfined,
}

/// Why a faster engine or a shim is not used. A server that gives up sends the key of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum EngineReason {
    MayDrawRandomNumbers,
    MayUseAddresses,
    FaultsInPrelude,
    BeyondHost,
    BeyondSnapshot,
    BeyondFork,
    DialogueNeedsProcesses,
    CostlyPrelude,
    EndedUnserved,
    NotElf,
    JvmCannotFork,
    JvmNeedsLinux,
    ModuleRunsOnce,
    LastsInJvm { member: String },
    ShimNeedsLinux,
    ShimNeedsCompiler,
    ShimDidNotBuild { compiler: String, words: Diagnostic },
    ShimOnNoexec { path: String },
    WrongProcessor,
    NoSyscallDispatch,
    ThreadsAtStart,
    ForkServerFailed,
    EngineMemoryUnmapped,
    ChannelUnmapped,
    TooManyMappings,
    NoSpaceToGrow,
    HasSharedMemory,
    MappingsUnreadable,
    MemoryUnprotected,
}

/// What is wrong with a run or a file. `Verbatim` holds a runtime's or a compiler's own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Diagnostic {
    Verbatim { text: String },
    ExitedWithCode { code: i32 },
    KilledBySignal { number: i32 },
    UncaughtException { name: String },
    UnsetLocal,
    OperationOverflows { operation: String, number: String },
    ResultDoesNotFit { bits: String },
    DivisionOverflows,
    DivisionByZero,
    ShiftOutOfRange,
    MissingReturn,
    ResultHasCycle,
    CallDiffers { place: usize, call: Box<str>, right: Box<str>, given: Box<str> },
    ArrayIndexOutside { index: String, array: String },
    ContainerIndexOutside { condition: String },
    PreconditionFails { condition: String },
    RangeCheckError,
    OutsideHeapBlock,
    OutsideGlobalArray,
    OutsideLocalArray,
    PastContainerEnd,
    PastObjectEnd,
    NegativeMemorySize,
    UseAfterFree,
    UseAfterScope,
    DoubleFree,
    RecursionLimitReached,
    InvalidFree,
    WindowsOnlyFormat,
    CompilerTooCostly,
    CompilerUnfinished,
    NoMainMethod,
    NoMainFunction,
    OnlyDefinitions,
    SolutionClass,
    UnitOrLibrary,
    HoldsNoCode,
    MissingPackage { name: String, package: String },
    MissingNodePackage { name: String },
    MissingAtcoderHeader { header: String },
    MissingDependency { name: String },
    DeniedFile { path: String },
    DeniedSignal,
    DeniedNetwork,
    DeniedSomething,
    ScratchFull { megabytes: u64 },
    FileAbsent { path: String },
    AbsolutePath { path: String },
    UnwantedFile { path: String },
    OtherFile { path: String, wanted: String },
    StandardStream { wanted: String },
    DeclaresTooMuch { declared: u64, megabytes: u64 },
}

/// How to get a toolchain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum ToolchainHint {
    ToolFromApt { tool: &'static str, package: &'static str },
    JdkFromApt,
    RustcFromRustup,
}

impl From<&str> for Diagnostic {
    fn from(text: &str) -> Diagnostic {
        Diagnostic::Verbatim { text: text.to_owned() }
    }
}

impl ToolchainHint {
    /// The toolchain's package on Debian and Ubuntu.
    pub fn apt_package(&self) -> &'static str {
        match self {
            ToolchainHint::ToolFromApt { package, .. } => package,
            ToolchainHint::JdkFromApt => "default-jdk-headless",
            ToolchainHint::RustcFromRustup => "rustc",
        }
    }
}

impl std::fmt::Display for ToolchainHint {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&crate::wording::for_user(self))
    }
}

/// What LeetCode's judge has of a problem, and its signature does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say")]
pub enum HiddenPart {
    #[serde(rename = "hides-cycle")]
    Cycle,
    #[serde(rename = "hides-shared-nodes")]
    SharedNodes,
    #[serde(rename = "hides-inner-node")]
    InnerNode,
    #[serde(rename = "hides-secret")]
    Secret,
    #[serde(rename = "hides-chance")]
    Chance,
    #[serde(rename = "hides-round-trip")]
    RoundTrip,
}
