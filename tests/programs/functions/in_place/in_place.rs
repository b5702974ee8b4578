use std::cell::RefCell;
use std::rc::Rc;

impl Solution {
    pub fn remove_element(nums: &mut Vec<i32>, val: i32) -> i32 {
        nums.retain(|&x| x != val);
        nums.len() as i32
    }

    pub fn flatten(root: &mut Option<Rc<RefCell<TreeNode>>>) {
        let mut pending = Vec::from_iter(root.clone());
        while let Some(node) = pending.pop() {
            let mut node = node.borrow_mut();
            pending.extend(node.right.take());
            pending.extend(node.left.take());
            node.right = pending.last().cloned();
        }
    }
}
