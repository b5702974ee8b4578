func removeElement(nums []int, val int) int {
	kept := nums[:0]
	for _, x := range nums {
		if x != val {
			kept = append(kept, x)
		}
	}
	return len(kept)
}

func flatten(root *TreeNode) {
	for ; root != nil; root = root.Right {
		if last := root.Left; last != nil {
			for last.Right != nil {
				last = last.Right
			}
			last.Right, root.Right, root.Left = root.Right, root.Left, nil
		}
	}
}
