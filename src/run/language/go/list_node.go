package main

// ListNode is as LeetCode defines it.
type ListNode struct {
	Val  int
	Next *ListNode
}
