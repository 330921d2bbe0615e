package dev.cleave.hostile.app;

import dev.cleave.InOut;
import dev.cleave.Trusted;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The entries. They count each argument that should never have reached them. */
@Trusted
public final class Vault {
  public static final AtomicInteger UNSOUND = new AtomicInteger();

  public int ping() {
    return 42;
  }

  public static int names(List<String> names) {
    for (Object name : names) {
      expect(name == null || name instanceof String);
    }
    return names.size();
  }

  public static int both(List<Object> anything, List<String> names) {
    return anything.size() + names(names);
  }

  public static int redeem(Object token) {
    expect(token == null || token instanceof Token);
    return 1;
  }

  public static int width(Range range) {
    expect(range.low() <= range.high());
    return range.high() - range.low();
  }

  public static Vertex echo(Vertex graph) {
    return graph;
  }

  public static int ranges(Map<String, Range> ranges) {
    for (Map.Entry<?, ?> entry : ranges.entrySet()) {
      expect(entry.getKey() == null || entry.getKey() instanceof String);
      Object value = entry.getValue();
      expect(value == null || (value instanceof Range range && range.low() <= range.high()));
    }
    return ranges.size();
  }

  public static int length(byte[] bytes) {
    return bytes.length;
  }

  public static int audit(Ledger ledger) {
    return ledger.balance();
  }

  public static int poll(Listener listener) {
    return listener.count();
  }

  public static int fetch(Listener listener) {
    return redeem(listener.token());
  }

  public static void append(@InOut List<String> log) {
    log.add("entry " + names(log));
  }

  public static void rethrow(Rejected failure) throws Rejected {
    throw failure;
  }

  public static Supplier<String> greeter() {
    return () -> "hello";
  }

  private static void expect(boolean sound) {
    if (!sound) {
      UNSOUND.incrementAndGet();
    }
  }
}
