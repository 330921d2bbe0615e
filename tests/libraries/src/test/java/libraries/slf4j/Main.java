package libraries.slf4j;

import dev.cleave.Trusted;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** SLF4J finds its provider and its settings. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Inside.run();
  }
}

@Trusted
final class Inside {
  private static final Logger LOG = LoggerFactory.getLogger(Inside.class);

  static void run() {
    LOG.debug("hidden");
    LOG.info("signed {} of {}", 2, List.of("a", "b"));
  }
}
