class Solution {
    public int removeElement(int[] nums, int val) {
        int count = nums.length;
        for (int i = 0; i < count;) {
            if (nums[i] == val) nums[i] = nums[--count];
            else i++;
        }
        return count;
    }

    public void flatten(TreeNode root) {
        for (; root != null; root = root.right) {
            if (root.left == null) continue;
            TreeNode last = root.left;
            while (last.right != null) last = last.right;
            last.right = root.right;
            root.right = root.left;
            root.left = null;
        }
    }
}
