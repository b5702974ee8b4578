/**
 * Reads a solution's arguments and prints its results, as JSON. It is added to the solution's end.
 *
 * @typedef {{name: string, types: string[], shown: number[]}} GridfuzzCall
 * @param {any} target the class to design, or else gives the function to call
 * @param {Record<string, GridfuzzCall>} table the calls by their labels
 * @param {Record<string, any>} classes those of the nodes that the calls take
 */
// eslint-disable-next-line no-unused-vars -- the call is added after this
function gridfuzzCallAll(target, table, classes) {
  // It tells a result from whatever the solution printed.
  const resultMark = "\n\x01=";
  /** @type {Record<string, string[] | undefined>} A list is a tree whose nodes have one link. */
  const linksOf = { ListNode: ["next"], TreeNode: ["left", "right"] };

  /**
   * @param {any} value
   * @param {string} type
   * @returns {unknown}
   */
  function read(value, type) {
    const links = linksOf[type];
    if (type.includes("Node[")) {
      return value.map((/** @type {unknown} */ item) => read(item, type.slice(0, -2)));
    } else if (!links) {
      return value;
    }
    /** @type {any[]} */
    const nodes = Array.from(value, (item) => (item === null ? null : new classes[type](item)));
    let next = 1;
    for (const node of nodes.filter(Boolean)) {
      links.forEach((link) => (node[link] = nodes[next++] ?? null));
    }
    return nodes[0] ?? null;
  }

  /**
   * A path that never ends comes to a node that it also had half way.
   *
   * @param {any} root
   * @param {string[]} links
   * @returns {boolean}
   */
  function hasCycle(root, links) {
    const pending = [{ node: root, depth: 0 }];
    const path = [];
    for (let visit = pending.pop(); visit; visit = pending.pop()) {
      const { node, depth } = visit;
      path[depth] = node;
      if (depth > 0 && path[depth >> 1] === node) {
        return true;
      }
      links.forEach((link) => node[link] && pending.push({ node: node[link], depth: depth + 1 }));
    }
    return false;
  }

  /**
   * @param {object} root
   * @returns {string}
   */
  function writeNodes(root) {
    const links = linksOf["left" in root ? "TreeNode" : "ListNode"] ?? [];
    if (hasCycle(root, links)) {
      return "cycle";
    }
    /** @type {any[]} */
    const order = [root];
    for (const node of order) {
      links.forEach((link) => node && order.push(node[link]));
    }
    while (!order[order.length - 1]) {
      order.pop();
    }
    return `[${order.map((node) => (node ? write(node.val, "int") : "null")).join(",")}]`;
  }

  /**
   * LeetCode takes a typed array or a set for an array, 1 for true, and a BigInt for a number.
   *
   * @param {any} value
   * @param {string} scalar what it is made of
   * @returns {string}
   */
  function write(value, scalar) {
    if (scalar === "void") {
      return "null";
    } else if (typeof value === "object" && value?.[Symbol.iterator]) {
      return `[${Array.from(value, (item) => write(item, scalar)).join(",")}]`;
    } else if (value?.val !== undefined) {
      return writeNodes(value);
    } else if (linksOf[scalar] && (value ?? null) === null) {
      return "[]";
    } else if (scalar === "bool") {
      return String(Boolean(value));
    } else if (scalar === "double" && Number.isInteger(value)) {
      return value.toFixed(1);
    } else if (typeof value === "boolean" && ["int", "long", "number"].includes(scalar)) {
      return String(Number(value));
    }
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  }

  /**
   * @param {(...values: unknown[]) => unknown} solution
   * @param {GridfuzzCall} row
   * @param {unknown[]} values
   * @param {string[]} texts what the judge looks at is added to these
   * @returns {any}
   */
  function call(solution, { types, shown }, values, texts) {
    const given = values.map((value, at) => read(value, types[at + 1]));
    const slots = [solution(...given), ...given];
    texts.push(...shown.map((at) => write(slots[at], types[at].split("[")[0])));
    return slots[0];
  }

  const lines = require("fs").readFileSync(0, "utf8").trimEnd().split("\n");
  const count = table[""] ? table[""].types.length - 1 : 2;
  for (let first = 0; first < lines.length; first += count) {
    const test = lines.slice(first, first + count).map((line) => JSON.parse(line));
    /** @type {string[]} */
    const texts = [];
    if (table[""]) {
      call(target(), table[""], test, texts);
    } else {
      const [labels, values] = test;
      const made = call((...given) => new target(...given), table[labels[0]], values[0], texts);
      for (let at = 1; at < labels.length; at++) {
        const row = table[labels[at]];
        call((...given) => made[row.name](...given), row, values[at], texts);
      }
    }
    process.stdout.write(`${resultMark}${texts.join(",")}\n`);
  }
}
