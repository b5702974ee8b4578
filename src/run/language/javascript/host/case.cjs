// What one case sees of the world: its own standard streams, `process`, `console` and `fs`.
// Whatever is not modelled here declines the case, which then runs in a process of its own.
"use strict";

const EventEmitter = require("events");
const fs = require("fs");
const { Readable } = require("stream");
const { format } = require("util");
const { MOST_STREAM_BYTES } = require("./channel.cjs");

/** These keep no state, and reach nothing outside the program. */
const PURE_MODULES = ["assert", "buffer", "events", "os", "path", "readline", "util"];
const INPUT_NAMES = [0, "/dev/stdin"];
const OUTPUT_NAMES = [1, "/dev/stdout"];
const TIMERS = ["setTimeout", "setInterval", "setImmediate"];
/** Libraries ask for these to see what a stream can do, and a plain file has none of them. */
const ABSENT = ["then", "isTTY"];
/** Thrown to unwind a program that has exited or been declined. */
const STOP = Symbol("stop");

class Case {
  /** @type {Buffer[]} */
  output = [];
  outputBytes = 0;
  errors = "";
  isDeclined = false;
  hasEnded = false;
  /** @type {Readable | undefined} */
  stdin;

  /**
   * @param {Buffer} input
   * @param {string[]} argv
   * @param {boolean} isCall whether this is a generator or a checker, which may read files
   */
  constructor(input, argv, isCall) {
    this.input = input;
    this.isCall = isCall;
    this.process = this.newProcess(argv);
  }

  /** What Node gives a script as `exports`, `require` and `module`. */
  moduleScope() {
    const module = { exports: {} };
    const require = Object.assign((/** @type {string} */ name) => this.require(name), {
      main: module,
    });
    return [module.exports, require, module];
  }

  /** What stands in for the globals. */
  globals() {
    const log = (/** @type {unknown[]} */ ...values) => this.print(`${format(...values)}\n`);
    const error = (/** @type {unknown[]} */ ...values) => this.warn(`${format(...values)}\n`);
    const console = this.only({ log, info: log, debug: log, error, warn: error });
    const timers = TIMERS.map(() => () => this.decline());
    // Its clock counts from the start of the process.
    const performance = this.only({});
    return [this.process, console, performance, Buffer, ...timers];
  }

  /** @param {string[]} argv */
  newProcess(argv) {
    const openInput = () => (this.stdin ??= this.newInputStream());
    const [stdout, stderr] = [this.print, this.warn].map((add) => {
      /** @type {EventEmitter | undefined} */
      let stream;
      const write = (/** @type {string} */ text, /** @type {unknown} */ more) =>
        more === undefined ? (add.call(this, text), true) : this.decline();
      return () => (stream ??= Object.assign(new EventEmitter(), { write }));
    });
    return this.only({
      argv,
      env: { ...process.env },
      platform: process.platform,
      exitCode: 0,
      nextTick: process.nextTick,
      exit: (/** @type {number | undefined} */ code) => this.exit(code),
      get stdin() {
        return openInput();
      },
      get stdout() {
        return stdout();
      },
      get stderr() {
        return stderr();
      },
    });
  }

  newInputStream() {
    const stream = new Readable({
      read: () => {
        stream.push(this.takeInput(Infinity));
        stream.push(null);
      },
    });
    return Object.assign(stream, { fd: 0 });
  }

  /** @param {string} name */
  require(name) {
    const plain = name.replace(/^node:/, "");
    if (PURE_MODULES.includes(plain)) {
      return require(plain);
    }
    return plain === "process" ? this.process : plain === "fs" ? this.newFs() : this.decline();
  }

  newFs() {
    /** @type {(name: any, text: any, more: unknown) => number} */
    const write = (name, text, more) =>
      OUTPUT_NAMES.includes(name) && more === undefined ? this.print(text) : this.decline();
    return this.only({
      readFileSync: (/** @type {any} */ name, /** @type {any} */ options) => {
        if (!INPUT_NAMES.includes(name)) {
          return this.isCall ? fs.readFileSync(name, options) : this.decline();
        }
        const encoding = typeof options === "string" ? options : options?.encoding;
        return encoding ? this.takeInput(Infinity).toString(encoding) : this.takeInput(Infinity);
      },
      /** @type {(fd: number, to: Uint8Array, at?: unknown, most?: number, from?: unknown) => number} */
      readSync: (fd, to, at = 0, most = to.length, from = null) =>
        fd === 0 && typeof at === "number" && from === null
          ? this.takeInput(most).copy(to, at)
          : this.decline(),
      writeSync: write,
      writeFileSync: write,
    });
  }

  /**
   * The members, and a decline for any other.
   *
   * @template {object} T
   * @param {T} members
   */
  only(members) {
    return new Proxy(members, {
      get: (target, name) =>
        name in target || typeof name === "symbol" || ABSENT.includes(name)
          ? Reflect.get(target, name)
          : this.decline(),
    });
  }

  /** @param {number} most */
  takeInput(most) {
    const taken = this.input.subarray(0, most);
    this.input = this.input.subarray(taken.length);
    return taken;
  }

  /** @param {string} text */
  print(text) {
    const bytes = Buffer.from(text);
    if (!this.hasEnded) {
      this.output.push(bytes);
      this.outputBytes += bytes.length;
    }
    return this.outputBytes < MOST_STREAM_BYTES ? bytes.length : this.decline();
  }

  /**
   * Standard error matters only where it holds a checker's words.
   *
   * @param {string} text
   */
  warn(text) {
    if (this.isCall && !this.hasEnded && this.errors.length < MOST_STREAM_BYTES / 4) {
      this.errors += text;
    }
  }

  /**
   * @param {number | undefined} code
   * @returns {never}
   */
  exit(code) {
    if (!this.hasEnded) {
      this.process.exitCode = code ?? this.process.exitCode;
      this.hasEnded = true;
    }
    throw STOP;
  }

  /** @returns {never} */
  decline() {
    this.isDeclined ||= !this.hasEnded;
    return this.exit(undefined);
  }

  /** @param {any} thrown what the program did not catch */
  fail(thrown) {
    if (!this.hasEnded) {
      // A name that only a real process has, or a value with no trace, is left to such a process.
      this.isDeclined = typeof thrown?.stack !== "string" || thrown.name === "ReferenceError";
      this.errors = String(thrown?.stack).slice(0, MOST_STREAM_BYTES / 4);
      this.process.exitCode = 1;
      this.hasEnded = true;
    }
  }
}

/** The names that `Case.globals` gives values for. */
const GLOBALS = ["process", "console", "performance", "Buffer", ...TIMERS];

module.exports = { Case, GLOBALS };
