package programs.millionnodes;

import dev.cleave.InOut;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.function.IntFunction;

/** A chain of a million nodes crosses in calls both ways, and can be changed in place. */
public final class Main {
  private static final int LENGTH = 1_000_000;

  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Forge forge = new Forge();
    Node head = Node.chain(LENGTH);
    System.out.println(forge.measure(head));
    Node reversed = forge.reverse(head);
    System.out.println(reversed.summary() + ", old head is last: " + (reversed.last() == head));
    System.out.println(forge.send(LENGTH));
    System.out.println(forge.fetch(Node::chain, LENGTH));
  }
}

final class Node {
  final int value;
  Node next;

  Node(int value, Node next) {
    this.value = value;
    this.next = next;
  }

  static Node chain(int length) {
    Node head = null;
    for (int i = length; i > 0; i--) {
      head = new Node(i, head);
    }
    return head;
  }

  Node last() {
    Node node = this;
    while (node.next != null) {
      node = node.next;
    }
    return node;
  }

  String summary() {
    int length = 0;
    long hash = 0;
    for (Node node = this; node != null; node = node.next) {
      length++;
      hash = hash * 31 + node.value;
    }
    return length + " nodes from " + value + ", hash " + hash;
  }
}

@Untrusted
final class Yard {
  static String measure(Node head) {
    return "yard: " + head.summary();
  }
}

@Trusted
final class Forge {
  String measure(Node head) {
    return "forge: " + head.summary();
  }

  Node reverse(@InOut Node head) {
    Node reversed = null;
    Node node = head;
    while (node != null) {
      Node rest = node.next;
      node.next = reversed;
      reversed = node;
      node = rest;
    }
    return reversed;
  }

  String send(int length) {
    return Yard.measure(Node.chain(length));
  }

  String fetch(IntFunction<Node> source, int length) {
    return measure(source.apply(length));
  }
}
