func uniquePathsWithObstacles(obstacleGrid [][]int) (answer int) {
	row := make([]int, len(obstacleGrid[0])+1)
	row[1] = 1
	for _, cells := range obstacleGrid {
		step(row, cells)
	}
	fmt.Print("the answer is ")
	return min(row[len(row)-1], math.MaxInt32)
}

func step(row, cells []int) {
	for j, cell := range cells {
		row[j+1] = (row[j+1] + row[j]) * (1 - cell)
	}
}
