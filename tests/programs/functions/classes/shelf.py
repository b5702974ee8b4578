class Shelf:
    def __init__(self, root: Optional[TreeNode]):
        self.root, self.lists = root, []

    def putAll(self, lists: List[Optional[ListNode]]) -> None:
        self.lists = lists

    def takeAll(self) -> List[Optional[ListNode]]:
        return self.lists

    def mirror(self) -> Optional[TreeNode]:
        return self.flipped(self.root)

    def flipped(self, node):
        return node and TreeNode(node.val, self.flipped(node.right), self.flipped(node.left))

    def third(self, x: float) -> float:
        return x / 3

    def twoNodes(self, val: int) -> Optional[ListNode]:
        head = ListNode(val, ListNode(val))
        head.next.next = head if val == 99 else None
        return head

    def twins(self, val: int) -> Optional[TreeNode]:
        child = TreeNode(val)
        root = TreeNode(val, child, child)
        child.right = root if val == 99 else None
        return root
