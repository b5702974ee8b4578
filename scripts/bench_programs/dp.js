// A correct solution of P1002 in JavaScript.
const [n, m, x, y] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const paths = Array.from({ length: n + 2 }, () => new Array(m + 2).fill(0));
paths[0][1] = 1;
for (let i = 0; i <= n; i++) {
  for (let j = 0; j <= m; j++) {
    const blocked = (i === x && j === y) || Math.abs((i - x) * (j - y)) === 2;
    paths[i + 1][j + 1] = blocked ? 0 : paths[i][j + 1] + paths[i + 1][j];
  }
}
console.log(String(paths[n + 1][m + 1]));
