package flows.safe.thread;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A thread works on the secret, and reports a constant. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Trainer().train());
  }
}

@Trusted
final class Trainer {
  @Secret private final int sample = Outside.number();
  double weight;
  private String status = "idle";

  String train() throws InterruptedException {
    Thread worker =
        new Thread(
            () -> {
              weight += 0.1 * sample;
              status = "trained";
            });
    worker.start();
    worker.join();
    return status;
  }
}
