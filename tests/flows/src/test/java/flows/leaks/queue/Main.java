package flows.leaks.queue;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayDeque;
import java.util.Deque;

/** One call queues the secret, and the next takes it. */
public final class Main {
  public static void main(String[] args) {
    Outbox outbox = new Outbox();
    outbox.enqueue();
    System.out.println(outbox.poll());
  }
}

@Trusted
final class Outbox {
  @Secret private final int code = Outside.number();
  private final Deque<String> messages = new ArrayDeque<>();

  void enqueue() {
    messages.addLast("Your code is " + code);
  }

  String poll() {
    return messages.pollFirst();
  }
}
