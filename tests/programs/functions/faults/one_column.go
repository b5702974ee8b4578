func uniquePaths(m, n int) int {
	row := make([]int, n)
	row[0], row[1] = 1, 0 // here
	for i := 0; i < m; i++ {
		for j := 1; j < n; j++ {
			row[j] += row[j-1]
		}
	}
	return row[n-1]
}
