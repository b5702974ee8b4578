package main

// min is built in from Go 1.21 on, which LeetCode has.
func min[T gridfuzzOrdered](least T, others ...T) T {
	for _, other := range others {
		if other < least {
			least = other
		}
	}
	return least
}
