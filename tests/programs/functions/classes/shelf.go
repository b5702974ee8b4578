type Shelf struct {
	root  *TreeNode
	lists []*ListNode
}

func Constructor(root *TreeNode) Shelf { return Shelf{root: root} }

func (this *Shelf) PutAll(lists []*ListNode) { this.lists = lists }

func (this *Shelf) TakeAll() []*ListNode { return this.lists }

func (this Shelf) Mirror() *TreeNode { return flipped(this.root) }

func flipped(node *TreeNode) *TreeNode {
	if node == nil {
		return nil
	}
	return &TreeNode{node.Val, flipped(node.Right), flipped(node.Left)}
}

func (this *Shelf) Third(x float64) float64 { return x / 3 }

func (this *Shelf) TwoNodes(val int) *ListNode {
	head := &ListNode{val, &ListNode{Val: val}}
	if val == 99 {
		head.Next.Next = head
	}
	return head
}

func (this *Shelf) Twins(val int) *TreeNode {
	child := &TreeNode{Val: val}
	root := &TreeNode{val, child, child}
	if val == 99 {
		child.Right = root
	}
	return root
}
