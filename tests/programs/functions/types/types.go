package leetcode

import "strconv"

func describe(words []string, grid [][]byte, joins bool, big int64) []string {
	if joins {
		return append(words, string(grid[len(grid)-1]))
	}
	return append(words, strconv.FormatInt(big, 10))
}

func transpose(table [][]int) [][]int {
	turned := make([][]int, len(table[0]))
	for _, row := range table {
		for j, cell := range row {
			turned[j] = append(turned[j], cell)
		}
	}
	return turned
}
