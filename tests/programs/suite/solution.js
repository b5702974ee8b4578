// Solves P1002, except that on one input it does what BEHAVIOUR names.
const fs = require("fs");

const recurse = () => recurse() + 1;

function misbehave(behaviour) {
  const kept = [];
  if (behaviour === "crash") throw new Error("on purpose");
  if (behaviour === "index") kept[1][0] = 1; // bad index
  if (behaviour === "sleep") setTimeout(() => {}, 1e6);
  if (behaviour === "recurse") recurse();
  if (behaviour === "child") require("child_process").execSync("sleep 1000 >/dev/null 2>&1 &");
  while (behaviour === "loop");
  while (behaviour === "flood") fs.writeSync(1, "1".repeat(4000));
  while (behaviour === "hog") kept.push(Buffer.alloc(1 << 20, 1));
  return behaviour === "wrong";
}

const [n, m, x, y] = fs.readFileSync(0, "utf8").split(" ").map(Number);
const row = [1, ...new Array(m).fill(0)];
for (let i = 0; i <= n; i++) {
  for (let j = 0; j <= m; j++) {
    row[j] = [0, 5].includes((i - x) ** 2 + (j - y) ** 2) ? 0 : row[j] + (row[j - 1] ?? 0);
  }
}
if (`${[n, m, x, y]}` === "1,1,7,9") row[m] += misbehave(process.env.BEHAVIOUR);
console.log(row[m]);
