impl Solution {
    pub fn unique_paths_with_obstacles(obstacle_grid: Vec<Vec<i32>>) -> i32 {
        let mut row = vec![0i32; obstacle_grid[0].len() + 1];
        row[1] = 1;
        obstacle_grid.iter().for_each(|cells| Self::step(&mut row, cells));
        print!("the answer is ");
        row[row.len() - 1]
    }

    fn step(row: &mut [i32], cells: &[i32]) {
        for (j, &cell) in cells.iter().enumerate() {
            row[j + 1] = if cell == 1 { 0 } else { row[j + 1].wrapping_add(row[j]) };
        }
    }
}
