package allocsim.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A binary heap whose elements know their place, so that any of them can move or leave. */
final class IndexedHeap<T extends IndexedHeap.Node> {
  /** An element of at most one heap at a time. */
  static class Node {
    private int index = -1;

    final boolean isQueued() {
      return index >= 0;
    }
  }

  private final Comparator<? super T> order;
  private final List<T> nodes = new ArrayList<>();

  IndexedHeap(Comparator<? super T> order) {
    this.order = order;
  }

  boolean isEmpty() {
    return nodes.isEmpty();
  }

  int size() {
    return nodes.size();
  }

  T first() {
    return nodes.get(0);
  }

  T removeFirst() {
    T first = first();
    remove(first);
    return first;
  }

  /** Adds the node, or moves it after its key has changed. */
  void put(T node) {
    if (node.isQueued()) {
      settle(node, indexOf(node));
    } else {
      nodes.add(node);
      settle(node, nodes.size() - 1);
    }
  }

  /** Does nothing where the node is not queued. */
  void remove(T node) {
    int index = indexOf(node);
    if (index >= 0) {
      T last = nodes.remove(nodes.size() - 1);
      if (index < nodes.size()) {
        settle(last, index);
      }
      ((Node) node).index = -1;
    }
  }

  private void settle(T node, int from) {
    int index = from;
    while (index > 0 && order.compare(node, nodes.get((index - 1) / 2)) < 0) {
      place(nodes.get((index - 1) / 2), index);
      index = (index - 1) / 2;
    }
    for (int child = 2 * index + 1; child < nodes.size(); child = 2 * index + 1) {
      if (child + 1 < nodes.size() && order.compare(nodes.get(child + 1), nodes.get(child)) < 0) {
        child++;
      }
      if (order.compare(nodes.get(child), node) >= 0) {
        break;
      }
      place(nodes.get(child), index);
      index = child;
    }
    place(node, index);
  }

  private void place(T node, int index) {
    nodes.set(index, node);
    ((Node) node).index = index;
  }

  private static int indexOf(Node node) {
    return node.index;
  }
}
