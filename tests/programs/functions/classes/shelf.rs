use std::cell::RefCell;
use std::rc::Rc;

struct Shelf {
    root: Option<Rc<RefCell<TreeNode>>>,
    lists: Vec<Option<Box<ListNode>>>,
}

impl Shelf {
    fn new(root: Option<Rc<RefCell<TreeNode>>>) -> Self {
        Shelf { root, lists: Vec::new() }
    }

    fn put_all(&mut self, lists: Vec<Option<Box<ListNode>>>) {
        self.lists = lists;
    }

    fn take_all(&self) -> Vec<Option<Box<ListNode>>> {
        self.lists.clone()
    }

    fn mirror(&self) -> Option<Rc<RefCell<TreeNode>>> {
        Self::flipped(&self.root)
    }

    fn flipped(tree: &Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        let node = tree.as_ref()?.borrow();
        let (left, right) = (Self::flipped(&node.right), Self::flipped(&node.left));
        Some(Rc::new(RefCell::new(TreeNode { val: node.val, left, right })))
    }

    fn third(&self, x: f64) -> f64 {
        x / 3.0
    }

    // Boxes cannot form a cycle.
    fn two_nodes(&self, val: i32) -> Option<Box<ListNode>> {
        Some(Box::new(ListNode { val, next: Some(Box::new(ListNode::new(val))) }))
    }

    fn twins(&self, val: i32) -> Option<Rc<RefCell<TreeNode>>> {
        let child = Rc::new(RefCell::new(TreeNode::new(val)));
        let both = Some(child.clone());
        let root = Rc::new(RefCell::new(TreeNode { val, left: both.clone(), right: both }));
        if val == 99 {
            child.borrow_mut().right = Some(root.clone());
        }
        Some(root)
    }
}
