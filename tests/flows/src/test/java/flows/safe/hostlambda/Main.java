package flows.safe.hostlambda;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.Consumer;

/** The host's lambda hears only of progress through the secrets. */
public final class Main {
  public static void main(String[] args) {
    new Trainer().train(3, round -> System.out.println("round " + round));
  }
}

@Trusted
final class Trainer {
  @Secret private final double[] weights = {Outside.number(), 1};

  void train(int rounds, Consumer<Integer> progress) {
    for (int round = 0; round < rounds; round++) {
      weights[0] -= 0.1 * weights[1];
      progress.accept(round);
    }
  }
}
