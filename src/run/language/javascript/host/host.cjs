// Serves batches of cases in one process:  node host.cjs PROGRAM shared|fresh
//
// The program is the body of a function, so each case gets new variables, and globals that it
// makes are deleted after it. With `fresh`, it may change built-in objects, and gets its own.
"use strict";

const fs = require("fs");
const vm = require("vm");
const { Case, GLOBALS } = require("./case.cjs");
const { Channel, EXITED, DECLINED } = require("./channel.cjs");

const BATCH_MILLISECONDS = 80;
const EXIT_CODE_MASK = 0xff;
// Set for a generator or a checker. engine/call_file.rs describes the file.
const CALL_FILE = process.env.GRIDFUZZ_CALL;
const CALL_HEADER_BYTES = 16;
// A shorter case cannot touch much memory, and is not worth a system call.
const SHORT_CASE_MILLISECONDS = 1;
const NOTHING = Buffer.alloc(0);

const [filename, realm] = process.argv.slice(2);
const script = fs.readFileSync(filename, "utf8").replace(/^#!/, "//");
// In a function of its own, the script may declare a name that a global has.
const source = `return function (exports, require, module) {${script}\n};`;
const shared = vm.compileFunction(source, GLOBALS, { filename });
const ownGlobals = new Set(Object.keys(globalThis));
/** @type {Case | undefined} */
let current;

function callArguments() {
  const call = CALL_FILE ? fs.readFileSync(CALL_FILE) : NOTHING;
  return call.subarray(CALL_HEADER_BYTES).toString().split("\0").slice(0, -1);
}

/** @param {Buffer} input */
async function run(input) {
  const argv = [process.execPath, filename, ...callArguments()];
  const running = new Case(input, argv, Boolean(CALL_FILE));
  current = running;
  const program =
    realm === "shared"
      ? shared
      : vm.compileFunction(source, GLOBALS, { filename, parsingContext: vm.createContext() });
  const scope = running.moduleScope();
  try {
    program(...running.globals()).apply(scope[0], scope);
  } catch (thrown) {
    running.fail(thrown);
  }
  // Timers are declined, so all that a case has queued runs before this.
  await new Promise(setImmediate);
  for (const name of Object.keys(globalThis).filter((name) => !ownGlobals.has(name))) {
    Reflect.deleteProperty(globalThis, name);
  }
  return running;
}

/** The most that the process has held, with the buffers that lie outside the heap. */
function peakKilobytes() {
  return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync("/proc/self/status", "latin1"))?.[1]);
}

async function serve() {
  const channel = new Channel();
  const firstPeak = peakKilobytes();
  while (channel.awaitBatch()) {
    const deadline = performance.now() + BATCH_MILLISECONDS;
    do {
      const started = performance.now();
      const ended = await run(channel.next());
      // A fresh process decides whether it is within the limit. The peak cannot be reset.
      const isLong = performance.now() - started > SHORT_CASE_MILLISECONDS;
      if (isLong && peakKilobytes() - firstPeak > channel.kilobytes / 2) {
        channel.record(DECLINED, 0, NOTHING, NOTHING);
        return;
      }
      if (ended.isDeclined) {
        channel.record(DECLINED, 0, NOTHING, NOTHING);
        break;
      }
      const code = Number(ended.process.exitCode) & EXIT_CODE_MASK;
      channel.record(EXITED, code, Buffer.concat(ended.output), Buffer.from(ended.errors));
    } while (channel.hasNext() && performance.now() < deadline);
  }
}

process.on("uncaughtException", (thrown) => current?.fail(thrown));
serve().finally(() => process.exit(0));
