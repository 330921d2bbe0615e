package dev.cleave.logging;

import dev.cleave.Untrusted;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The host's end. A level is its {@code toInt}. */
@Untrusted
public final class HostLog {
  private HostLog() {}

  public static boolean isEnabled(String logger, int level) {
    return LoggerFactory.getLogger(logger).isEnabledForLevel(Level.intToLevel(level));
  }

  public static void log(String logger, int level, String text) {
    LoggerFactory.getLogger(logger).atLevel(Level.intToLevel(level)).log("{}", text);
  }
}
