"use strict";
const lines = [];
const reader = require("node:readline").createInterface({ input: process.stdin, output: process.stdout });
reader.on("line", (line) => lines.push(line));
reader.on("close", async () => {
  const [n, m, x, y] = await lines[0].split(" ").map(Number);
  const isFree = (i, j) => ![0, 5].includes((i - x) ** 2 + (j - y) ** 2);
  const row = [1, ...new Array(m).fill(0)];
  for (let i = 0; i <= n; i++) {
    row.forEach((ways, j) => (row[j] = isFree(i, j) ? ways + (row[j - 1] ?? 0) : 0));
  }
  process.stdout.write(`${row[m]}\n`);
});
