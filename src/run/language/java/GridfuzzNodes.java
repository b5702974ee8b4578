import java.util.ArrayList;
import java.util.List;

/** Makes lists or trees from their values, and back. A list is a tree whose nodes have one link. */
abstract class GridfuzzNodes {
    final Class<?> type;
    private final int links;

    GridfuzzNodes(Class<?> type, int links) {
        this.type = type;
        this.links = links;
    }

    abstract Object make(int value);

    abstract int value(Object node);

    abstract Object child(Object node, int side);

    abstract void link(Object node, int side, Object child);

    Object read(List<?> values) {
        List<Object> nodes = new ArrayList<>();
        for (int place = 0; place < values.size(); place++) {
            if (values.get(place) != null) {
                Object node = make((Integer) values.get(place));
                if (place > 0) {
                    link(nodes.get((place - 1) / links), (place - 1) % links, node);
                }
                nodes.add(node);
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    void write(Object root, StringBuilder text) {
        if (hasCycle(root, new ArrayList<>())) {
            text.append("cycle");
            return;
        }
        List<Object> order = new ArrayList<>();
        order.add(root);
        int end = text.append('[').length();
        for (int i = 0; i < order.size(); i++) {
            Object node = order.get(i);
            text.append(i == 0 ? "" : ",").append(node == null ? "null" : value(node));
            for (int side = 0; node != null && side < links; side++) {
                order.add(child(node, side));
                end = text.length();
            }
        }
        text.setLength(end);
        text.append(']');
    }

    /** A path that never ends comes to a node that it also had half way. */
    private boolean hasCycle(Object node, List<Object> path) {
        if (node == null) {
            return false;
        }
        boolean isFound = !path.isEmpty() && path.get(path.size() / 2) == node;
        path.add(node);
        for (int side = 0; side < links && !isFound; side++) {
            isFound = hasCycle(child(node, side), path);
        }
        path.remove(path.size() - 1);
        return isFound;
    }
}
