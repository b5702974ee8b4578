/** The members of ListNode. It is compiled only for a solution that takes or returns one. */
final class GridfuzzLists extends GridfuzzNodes {
    GridfuzzLists() {
        super(ListNode.class, 1);
    }

    @Override
    Object make(int value) {
        return new ListNode(value);
    }

    @Override
    int value(Object node) {
        return ((ListNode) node).val;
    }

    @Override
    Object child(Object node, int side) {
        return ((ListNode) node).next;
    }

    @Override
    void link(Object node, int side, Object child) {
        ((ListNode) node).next = (ListNode) child;
    }
}
