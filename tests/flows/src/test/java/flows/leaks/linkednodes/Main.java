package flows.leaks.linkednodes;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Recursion finds the secret at the end of a chain. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new History().oldest());
  }
}

final class Node {
  final String value;
  final Node next;

  Node(String value, Node next) {
    this.value = value;
    this.next = next;
  }

  String last() {
    return next == null ? value : next.last();
  }
}

@Trusted
final class History {
  @Secret private final String password = Outside.text();

  String oldest() {
    return new Node("c", new Node("b", new Node(password, null))).last();
  }
}
