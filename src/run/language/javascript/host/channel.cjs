// The host's end of the protocol that server/protocol.h describes.
"use strict";

const fs = require("fs");

const [REQUEST_FD, REPLY_FD, WAKE_FD, DONE_FD] = [61, 62, 63, 64];
const [EXITED, DECLINED] = [0, 3];
const WORD_BYTES = 4;
const REQUEST_HEADER_BYTES = 12;
const REPLY_HEADER_BYTES = 8;
const RECORD_HEADER_BYTES = 24;
const REPLY_BYTES = 4 << 20;
const MOST_STREAM_BYTES = 1 << 20;
const CHECKSUM_PRIME = 16777619;

/** @param {number} length */
const padded = (length) => Math.ceil(length / WORD_BYTES) * WORD_BYTES;

/** @type {(checksum: number, value: number) => number} */
const mix = (checksum, value) => Math.imul(checksum ^ value, CHECKSUM_PRIME);

class Channel {
  count = 0;
  /** How much memory a case may add to the process. */
  kilobytes = 0;
  finished = 0;
  readTo = 0;
  written = 0;

  /** Says that we are ready, and waits. Returns false once gridfuzz has gone. */
  awaitBatch() {
    fs.writeSync(DONE_FD, "R");
    if (fs.readSync(WAKE_FD, Buffer.alloc(1)) === 0) {
      return false;
    }
    this.readTo = this.finished = this.written = 0;
    const header = this.take(REQUEST_HEADER_BYTES);
    this.count = header.readUInt32LE();
    this.kilobytes = header.readUInt32LE(2 * WORD_BYTES);
    return true;
  }

  hasNext() {
    return this.finished < this.count && this.written < REPLY_BYTES - 3 * MOST_STREAM_BYTES;
  }

  next() {
    return this.take(this.take(WORD_BYTES).readUInt32LE());
  }

  /** @param {number} length */
  take(length) {
    const bytes = Buffer.allocUnsafe(length);
    fs.readSync(REQUEST_FD, bytes, 0, length, this.readTo);
    this.readTo += padded(length);
    return bytes;
  }

  /**
   * @param {number} ending
   * @param {number} code
   * @param {Buffer} output
   * @param {Buffer} errors
   */
  record(ending, code, output, errors) {
    const fields = [ending, code, output.length, errors.length, 0];
    const checksum = errors.reduce(mix, output.reduce(mix, fields.reduce(mix, ~this.finished)));
    const record = Buffer.allocUnsafe(RECORD_HEADER_BYTES + padded(output.length + errors.length));
    [checksum, ...fields].forEach((word, at) => record.writeInt32LE(word, at * WORD_BYTES));
    record.set(output, RECORD_HEADER_BYTES);
    record.set(errors, RECORD_HEADER_BYTES + output.length);
    fs.writeSync(REPLY_FD, record, 0, record.length, REPLY_HEADER_BYTES + this.written);
    this.finished += 1;
    this.written += record.length;
    // One write, so that the count and the length are never seen apart.
    const header = Buffer.allocUnsafe(REPLY_HEADER_BYTES);
    header.writeUInt32LE(this.finished);
    header.writeUInt32LE(this.written, WORD_BYTES);
    fs.writeSync(REPLY_FD, header, 0, header.length, 0);
  }
}

module.exports = { Channel, EXITED, DECLINED, MOST_STREAM_BYTES };
