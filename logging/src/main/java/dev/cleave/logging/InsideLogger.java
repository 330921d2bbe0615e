package dev.cleave.logging;

import dev.cleave.EnclaveException;

import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Formats inside, so that only text crosses, and no argument or stack frame. */
final class InsideLogger extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1;
  private static final int MOST_CAUSES = 8;

  InsideLogger(String name) {
    this.name = name;
  }

  @Override
  public boolean isTraceEnabled() {
    return isOn(Level.TRACE);
  }

  @Override
  public boolean isDebugEnabled() {
    return isOn(Level.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return isOn(Level.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return isOn(Level.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return isOn(Level.ERROR);
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    StringBuilder text =
        new StringBuilder(String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments)));
    int count = 0;
    for (Throwable link = thrown; link != null && count < MOST_CAUSES; link = link.getCause()) {
      text.append(count++ == 0 ? "\n" : "\nCaused by: ").append(link);
    }
    try {
      HostLog.log(name, level.toInt(), text.toString());
    } catch (EnclaveException e) {
      requireNoHost(e);
      System.err.println(level + " " + name + " - " + text);
    }
  }

  private boolean isOn(Level level) {
    try {
      return HostLog.isEnabled(name, level.toInt());
    } catch (EnclaveException e) {
      requireNoHost(e);
      return level.toInt() >= Level.INFO.toInt();
    }
  }

  /** In a service, a thread may have no host to ask. It then logs to the service's output. */
  private static void requireNoHost(EnclaveException failure) {
    if (failure.mayHaveRun()) {
      throw failure;
    }
  }
}
