class Solution {
public:
    int removeElement(vector<int>& nums, int val) {
        int count = nums.size();
        for (int i = 0; i < count;) {
            if (nums[i] == val) nums[i] = nums[--count];
            else i++;
        }
        return count;
    }

    void flatten(TreeNode* root) {
        for (; root != NULL; root = root->right) {
            if (root->left == NULL) continue;
            TreeNode* last = root->left;
            while (last->right != NULL) last = last->right;
            last->right = root->right;
            root->right = root->left;
            root->left = NULL;
        }
    }
};
