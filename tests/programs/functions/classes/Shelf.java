class Shelf {
    private Pair<TreeNode, ListNode[]> held;

    public Shelf(TreeNode root) { held = new Pair<>(root, new ListNode[0]); }

    public void putAll(ListNode[] lists) { held = new Pair<>(held.getKey(), lists); }

    public List<ListNode> takeAll() { return Arrays.asList(held.getValue()); }

    public TreeNode mirror() { return flipped(held.getKey()); }

    TreeNode flipped(TreeNode node) {
        return node == null ? null : new TreeNode(node.val, flipped(node.right), flipped(node.left));
    }

    public double third(double x) { return x / 3; }

    public ListNode twoNodes(int val) {
        ListNode head = new ListNode(val, new ListNode(val));
        if (val == 99) head.next.next = head;
        return head;
    }

    public TreeNode twins(int val) {
        TreeNode child = new TreeNode(val), root = new TreeNode(val, child, child);
        if (val == 99) child.right = root;
        return root;
    }
}
