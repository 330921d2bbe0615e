package flows.leaks.hostlevel;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A level from an earlier call prints the secret, and it is high enough. */
public final class Main {
  public static void main(String[] args) {
    Job job = new Job();
    job.setLevel(3);
    job.run();
  }
}

@Trusted
final class Job {
  @Secret private final String token = Outside.text();
  private int level;

  void setLevel(int level) {
    this.level = level;
  }

  void run() {
    System.out.println("running as " + (level > 2 ? token : "a service"));
  }
}
