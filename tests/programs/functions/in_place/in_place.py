class Solution:
    def removeElement(self, nums: List[int], val: int) -> int:
        nums[:] = [x for x in nums if x != val]
        return len(nums)

    def flatten(self, root: Optional[TreeNode]) -> None:
        order, pending = [], [root]
        while pending:
            node = pending.pop()
            if node:
                order.append(node)
                pending += [node.right, node.left]
        for node, following in zip(order, order[1:] + [None]):
            node.left, node.right = None, following
