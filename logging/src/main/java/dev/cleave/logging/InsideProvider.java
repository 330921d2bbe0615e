package dev.cleave.logging;

import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.helpers.BasicMDCAdapter;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Takes the place of the program's own provider, inside only. */
public final class InsideProvider implements SLF4JServiceProvider, ILoggerFactory {
  public static final SLF4JServiceProvider INSTANCE = new InsideProvider(false);

  /** For an image with shields. */
  public static final SLF4JServiceProvider QUIET = new InsideProvider(true);

  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter context = new BasicMDCAdapter();

  private final boolean quiet;

  private InsideProvider(boolean quiet) {
    this.quiet = quiet;
  }

  @Override
  public Logger getLogger(String name) {
    return quiet ? NOPLogger.NOP_LOGGER : new InsideLogger(name);
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return this;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return markers;
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return context;
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0";
  }

  @Override
  public void initialize() {}
}
