package programs.longchain;

import dev.cleave.Trusted;

/** A chain of 200,000 objects crosses without exhausting either stack. */
public final class Main {
  private static final int LENGTH = 200_000;

  public static void main(String[] args) {
    Node head = null;
    for (int i = 0; i < LENGTH; i++) {
      head = new Node(i, head);
    }
    Chains chains = new Chains();
    System.out.println("inside " + chains.summarize(head));
    System.out.println("reversed " + chains.reverse(head).summary());

    long total = 0;
    for (Cell cell = chains.cells(LENGTH); cell != null; cell = cell.rest()) {
      total += cell.value();
    }
    System.out.println("records " + total);
  }
}

final class Node {
  final int value;
  final Node next;

  Node(int value, Node next) {
    this.value = value;
    this.next = next;
  }

  String summary() {
    int count = 0;
    long hash = 0;
    for (Node node = this; node != null; node = node.next) {
      count++;
      hash = hash * 31 + node.value;
    }
    return count + " nodes from " + value + ", hash " + hash;
  }
}

record Cell(Cell rest, int value) {}

@Trusted
final class Chains {
  String summarize(Node head) {
    return head.summary();
  }

  Node reverse(Node head) {
    Node result = null;
    for (Node node = head; node != null; node = node.next) {
      result = new Node(node.value, result);
    }
    return result;
  }

  Cell cells(int count) {
    Cell result = null;
    for (int i = 0; i < count; i++) {
      result = new Cell(result, i);
    }
    return result;
  }
}
