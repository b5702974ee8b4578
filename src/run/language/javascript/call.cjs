/**
 * Reads a solution's arguments and prints its results, as JSON. It is added to the solution's end.
 *
 * @param {(...values: unknown[]) => unknown} solution
 * @param {number} count how many arguments it takes
 * @param {string} scalar what its result is made of
 */
// eslint-disable-next-line no-unused-vars -- the call is added after this
function gridfuzzCallAll(solution, count, scalar) {
  // It tells a result from whatever the solution printed.
  const resultMark = "\n\x01=";

  /**
   * LeetCode takes a typed array or a set for an array, 1 for true, and a BigInt for a number.
   *
   * @param {any} value
   * @returns {string}
   */
  function write(value) {
    if (typeof value === "object" && value?.[Symbol.iterator]) {
      return `[${Array.from(value, write).join(",")}]`;
    }
    if (scalar === "bool") {
      return String(Boolean(value));
    }
    if (typeof value === "boolean" && (scalar === "int" || scalar === "long")) {
      return String(Number(value));
    }
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  }

  const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\n");
  for (let first = 0; first < lines.length; first += count) {
    const values = lines.slice(first, first + count).map((line) => JSON.parse(line));
    process.stdout.write(`${resultMark}${write(solution(...values))}\n`);
  }
}
