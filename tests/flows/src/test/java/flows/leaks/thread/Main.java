package flows.leaks.thread;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** A thread hands the secret to its starter through a queue. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Pipeline().first());
  }
}

@Trusted
final class Pipeline {
  @Secret private final String reading = Outside.text();

  String first() throws InterruptedException {
    BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
    new Thread(() -> queue.add(reading)).start();
    return queue.take();
  }
}
