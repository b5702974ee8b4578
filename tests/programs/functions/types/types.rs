impl Solution {
    pub fn describe(mut words: Vec<String>, grid: Vec<Vec<char>>, joins: bool, big: i64) -> Vec<String> {
        words.push(if joins { grid[grid.len() - 1].iter().collect() } else { big.to_string() });
        words
    }

    pub fn transpose(table: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
        (0..table[0].len()).map(|j| table.iter().map(|row| row[j]).collect()).collect()
    }
}
