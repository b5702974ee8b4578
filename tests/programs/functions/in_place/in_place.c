int removeElement(int* nums, int numsSize, int val) {
    int count = numsSize;
    for (int i = 0; i < count;) {
        if (nums[i] == val) nums[i] = nums[--count];
        else i++;
    }
    return count;
}

void flatten(struct TreeNode* root) {
    for (; root != NULL; root = root->right) {
        if (root->left == NULL) continue;
        struct TreeNode* last = root->left;
        while (last->right != NULL) last = last->right;
        last->right = root->right;
        root->right = root->left;
        root->left = NULL;
    }
}
