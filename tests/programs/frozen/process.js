// Prints its process id.
const id = process.pid;
require("fs").readFileSync(0);
console.log(id);
