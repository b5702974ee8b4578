package main

// max is built in from Go 1.21 on, which LeetCode has.
func max[T gridfuzzOrdered](greatest T, others ...T) T {
	for _, other := range others {
		if other > greatest {
			greatest = other
		}
	}
	return greatest
}
