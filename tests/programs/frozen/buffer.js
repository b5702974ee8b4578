// Fills 400 MB outside the heap on one input.
const n = Number(require("fs").readFileSync(0, "utf8"));
const table = new Uint8Array(n === 777 ? 400e6 : 1).fill(1);
console.log(n * table[0]);
