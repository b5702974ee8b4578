const describe = (words, grid, joins, big) => [...words, joins ? grid.at(-1).join("") : `${big}`];

function transpose(table) {
    return table[0].map((_, j) => Int32Array.from(table, (row) => row[j]));
}
