// Removes the file TARGET.
const fs = require("fs");
const n = fs.readFileSync(0, "utf8");
fs.unlinkSync(process.env.TARGET);
console.log(n);
