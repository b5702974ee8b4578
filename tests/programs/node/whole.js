#!/usr/bin/env node
const process = require("process"), performance = 1;
const [n, m, x, y] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
// No keyword makes a global, which must not outlive the case.
runs = typeof runs === "undefined" ? 1 : 2;
const row = new Array(m + 1).fill(0);
row[0] = runs;
for (let i = 0; i <= n; i++) {
  for (let j = 0; j <= m; j++) {
    const distance = (i - x) ** 2 + (j - y) ** 2;
    row[j] = distance === 0 || distance === 5 ? 0 : row[j] + (row[j - 1] ?? 0);
  }
}
console.log(row[m]);
try {
  process.exit(0);
} finally {
  console.log("never printed");
}
