var removeElement = function (nums, val) {
    let count = nums.length;
    for (let i = 0; i < count;) {
        if (nums[i] == val) nums[i] = nums[--count];
        else i++;
    }
    return count;
}

var flatten = function (root) {
    for (; root != null; root = root.right) {
        if (root.left == null) continue;
        let last = root.left;
        while (last.right != null) last = last.right;
        last.right = root.right;
        root.right = root.left;
        root.left = null;
    }
}
