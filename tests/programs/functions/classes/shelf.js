/**
 * @param {TreeNode} root
 */
var Shelf = function (root) {
  this.root = root;
  this.lists = [];
};

const flipped = (node) => node && new TreeNode(node.val, flipped(node.right), flipped(node.left));

/**
 * @param {ListNode[]} lists
 * @return {void}
 */
Shelf.prototype.putAll = function (lists) {
  return (this.lists = lists);
};

Shelf.prototype.takeAll = function () {
  return this.lists;
};

Shelf.prototype.mirror = function () {
  return flipped(this.root);
};

/**
 * @param {number} x
 * @return {number}
 */
Shelf.prototype.third = (x) => x / 3;

Shelf.prototype.twoNodes = function (val) {
  const head = new ListNode(val, new ListNode(val));
  if (val === 99) head.next.next = head;
  return head;
};

Shelf.prototype.twins = function (val) {
  const child = new TreeNode(val);
  const root = new TreeNode(val, child, child);
  if (val === 99) child.right = root;
  return root;
};
