/**
 * @param {number} [val]
 * @param {ListNode | null} [next]
 */
// eslint-disable-next-line no-unused-vars -- the solution uses it
function ListNode(val = 0, next = null) {
  this.val = val;
  this.next = next;
}
