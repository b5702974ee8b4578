impl Solution {
    pub fn unique_paths(m: i32, n: i32) -> i32 {
        let mut column = vec![1; m as usize];
        column[1] = 1; // here
        for _ in 1..n {
            (1..column.len()).for_each(|i| column[i] += column[i - 1]);
        }
        column[column.len() - 1]
    }
}
