package dev.cleave.service;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/**
 * Logs those who may not attach, at most once a minute. Anyone can knock, and must not be able to
 * stop the service by filling its log.
 */
final class Strangers {
  private static final Duration PAUSE = Duration.ofMinutes(1);
  private static final int MOST_NAMES = 16;
  private static final String OTHERS = "*";

  private final AuditLog audit;
  private final Map<String, Long> pending = new TreeMap<>();
  private boolean pausing;

  Strangers(AuditLog audit) {
    this.audit = audit;
    Runtime.getRuntime().addShutdownHook(new Thread(this::flush));
  }

  synchronized void note(String user) {
    pending.merge(
        pending.size() < MOST_NAMES || pending.containsKey(user) ? user : OTHERS, 1L, Long::sum);
    if (!pausing) {
      flush();
      Thread.ofPlatform().daemon().name("cleave-strangers").start(this::pause);
    }
  }

  private void pause() {
    try {
      do {
        Thread.sleep(PAUSE);
      } while (flush());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean flush() {
    pausing = !pending.isEmpty();
    pending.forEach(
        (user, count) -> {
          audit.write("refused", Map.of("user", user, "count", count));
          System.err.println("cleave: refused a host of the user " + user);
        });
    pending.clear();
    return pausing;
  }
}
