struct ListNode {
    int val;
    struct ListNode *next;
};

typedef struct {
    struct TreeNode* root;
    struct ListNode** lists;
} Shelf;

// Only freeing the shelf sets it back.
int count;

struct TreeNode* treeOf(int val, struct TreeNode* left, struct TreeNode* right) {
    struct TreeNode* node = malloc(sizeof *node);
    *node = (struct TreeNode){val, left, right};
    return node;
}

struct TreeNode* flipped(struct TreeNode* node) {
    return node ? treeOf(node->val, flipped(node->right), flipped(node->left)) : NULL;
}

Shelf* shelfCreate(struct TreeNode* root) {
    Shelf* obj = calloc(1, sizeof *obj);
    obj->root = root;
    return obj;
}

void shelfPutAll(Shelf* obj, struct ListNode** lists, int listsSize) {
    obj->lists = lists;
    count = listsSize;
}

struct ListNode** shelfTakeAll(Shelf* obj, int* retSize) {
    *retSize = count;
    return obj->lists;
}

struct TreeNode* shelfMirror(Shelf* obj) { return flipped(obj->root); }

double shelfThird(Shelf* obj, double x) { return x / 3; }

struct ListNode* shelfTwoNodes(Shelf* obj, int val) {
    struct ListNode* nodes = malloc(2 * sizeof *nodes);
    nodes[0] = (struct ListNode){val, nodes + 1};
    nodes[1] = (struct ListNode){val, val == 99 ? nodes : NULL};
    return nodes;
}

struct TreeNode* shelfTwins(Shelf* obj, int val) {
    struct TreeNode* child = treeOf(val, NULL, NULL);
    struct TreeNode* root = treeOf(val, child, child);
    if (val == 99) child->right = root;
    return root;
}

void shelfFree(Shelf* obj) {
    count = 0;
    free(obj);
}
