//! Lists and trees. A solution may define their nodes itself, so they are known here by traits.

use std::cell::RefCell;
use std::rc::Rc;

use super::{JsonInput, JsonValue};

/// What LeetCode gives a solution.
pub mod given {
    pub use std::cell::RefCell;
    pub use std::rc::Rc;

    /// A node of a list.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    /// A node of a binary tree.
    #[derive(Debug, PartialEq, Eq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            ListNode { val, next: None }
        }
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            TreeNode { val, left: None, right: None }
        }
    }
}

/// A tree, which may be empty.
pub type Subtree<Node> = Option<Rc<RefCell<Node>>>;

/// The members of a `ListNode`.
pub trait List: Sized {
    fn of(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, Option<&Self>);
}

/// The members of a `TreeNode`.
pub trait Tree: Sized {
    fn of(val: i32) -> Self;
    fn parts(&mut self) -> (i32, [&mut Subtree<Self>; 2]);
}

impl<Node: List> JsonValue for Option<Box<Node>> {
    fn read(input: &mut JsonInput) -> Self {
        let values: Vec<i32> = input.read();
        values.into_iter().rev().fold(None, |next, val| Some(Box::new(Node::of(val, next))))
    }

    fn write(&self) -> String {
        let nodes = std::iter::successors(self.as_deref(), |node| node.parts().1);
        nodes.map(|node| node.parts().0).collect::<Vec<_>>().write()
    }
}

impl<Node: Tree> JsonValue for Subtree<Node> {
    fn read(input: &mut JsonInput) -> Self {
        let mut nodes: Vec<Rc<RefCell<Node>>> = Vec::new();
        for (place, value) in input.read::<Vec<Option<i32>>>().into_iter().enumerate() {
            if let Some(node) = value.map(|val| Rc::new(RefCell::new(Node::of(val)))) {
                if place > 0 {
                    let mut parent = nodes[(place - 1) / 2].borrow_mut();
                    *parent.parts().1[(place - 1) % 2] = Some(node.clone());
                }
                nodes.push(node);
            }
        }
        nodes.into_iter().next()
    }

    fn write(&self) -> String {
        if has_cycle(self) {
            return "cycle".to_owned();
        }
        let (mut order, mut values) = (vec![self.clone()], Vec::new());
        while let Some(place) = order.get(values.len()).cloned() {
            values.push(place.map(|node| {
                let mut node = node.borrow_mut();
                let (val, children) = node.parts();
                order.extend(children.iter().map(|child| (**child).clone()));
                val
            }));
        }
        values.truncate(values.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        values.write()
    }
}

/// The nodes above this one are borrowed, so a way back to one of them cannot borrow it.
fn has_cycle<Node: Tree>(tree: &Subtree<Node>) -> bool {
    match tree.as_ref().map(|node| node.try_borrow_mut()) {
        Some(Ok(mut node)) => node.parts().1.iter().any(|child| has_cycle(child)),
        Some(Err(_)) => true,
        None => false,
    }
}
