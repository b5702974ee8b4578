struct Box {
    vector<ListNode*> lists;
    void fill(vector<ListNode*>& given) { lists = given; }
};

class Shelf {
    TreeNode* root;
    Box box;
    TreeNode* flipped(TreeNode* node) {
        return node ? new TreeNode(node->val, flipped(node->right), flipped(node->left)) : nullptr;
    }

public:
    Shelf(TreeNode* root) : root(root), box(Box()) {}
    void putAll(vector<ListNode*>& lists) { box.fill(lists); cout << "put"; }
    auto takeAll() -> vector<ListNode*> { return box.lists; }
    auto mirror() -> TreeNode* { return flipped(root); }
    double third(double x) { return x * (1.0 / 3); }
    ListNode* twoNodes(int val) {
        ListNode* head = new ListNode(val, new ListNode(val));
        if (val == 99) head->next->next = head;
        return head;
    }
    TreeNode* twins(int val) {
        TreeNode* child = new TreeNode(val);
        TreeNode* top = new TreeNode(val, child, child);
        if (val == 99) child->right = top;
        return top;
    }
};
