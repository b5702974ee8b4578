Array.prototype.runs = ([].runs ?? 0) + 1;
let text = "";
process.stdin.setEncoding("utf8").on("data", (chunk) => (text += chunk)).on("end", () => {
  const [n, m, x, y] = text.split(" ").map(Number);
  const row = [[].runs, ...new Array(m).fill(0)];
  for (let i = 0; i <= n; i++) {
    row.forEach((ways, j) => (row[j] = [0, 5].includes((i - x) ** 2 + (j - y) ** 2) ? 0 : ways + (row[j - 1] ?? 0)));
  }
  console.log("%d", row[m]);
});
