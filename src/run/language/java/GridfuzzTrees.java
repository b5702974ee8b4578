/** The members of TreeNode. It is compiled only for a solution that takes or returns one. */
final class GridfuzzTrees extends GridfuzzNodes {
    GridfuzzTrees() {
        super(TreeNode.class, 2);
    }

    @Override
    Object make(int value) {
        return new TreeNode(value);
    }

    @Override
    int value(Object node) {
        return ((TreeNode) node).val;
    }

    @Override
    Object child(Object node, int side) {
        return side == 0 ? ((TreeNode) node).left : ((TreeNode) node).right;
    }

    @Override
    void link(Object node, int side, Object child) {
        if (side == 0) {
            ((TreeNode) node).left = (TreeNode) child;
        } else {
            ((TreeNode) node).right = (TreeNode) child;
        }
    }
}
