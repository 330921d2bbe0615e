package dev.cleave.logging;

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
    return HostLog.isEnabled(name, Level.TRACE.toInt());
  }

  @Override
  public boolean isDebugEnabled() {
    return HostLog.isEnabled(name, Level.DEBUG.toInt());
  }

  @Override
  public boolean isInfoEnabled() {
    return HostLog.isEnabled(name, Level.INFO.toInt());
  }

  @Override
  public boolean isWarnEnabled() {
    return HostLog.isEnabled(name, Level.WARN.toInt());
  }

  @Override
  public boolean isErrorEnabled() {
    return HostLog.isEnabled(name, Level.ERROR.toInt());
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
    HostLog.log(name, level.toInt(), text.toString());
  }
}
