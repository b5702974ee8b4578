package main

// TreeNode is as LeetCode defines it.
type TreeNode struct {
	Val   int
	Left  *TreeNode
	Right *TreeNode
}
