package dev.cleave.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.inside.Inside;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Formatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Standard output or error inside. Each write is a call to the host, which prints on the thread
 * that made the entry call, so the order is the unsplit program's. Text crosses as text, and the
 * host's stream encodes it.
 */
final class HostConsole extends PrintStream {
  private final boolean error;

  HostConsole(boolean error) {
    super(OutputStream.nullOutputStream(), false, UTF_8);
    this.error = error;
  }

  private Call begin(Service service) {
    Call call = Inside.caller().begin(service);
    call.out().writeBoolean(error);
    return call;
  }

  /**
   * Holds no lock: the host's stream has its own, and a thread that holds that may be calling in.
   */
  private static void send(Call call) {
    call.invoke();
    call.end();
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, bytes.length);
    Call call = begin(Service.PRINT_BYTES);
    call.out().writeBytes(bytes, offset, count);
    send(call);
  }

  @Override
  public void print(@Nullable String text) {
    Call call = begin(Service.PRINT_TEXT);
    call.out().writeString(String.valueOf(text));
    send(call);
  }

  @Override
  public void print(char c) {
    print(String.valueOf(c));
  }

  @Override
  public void print(char[] chars) {
    print(new String(chars));
  }

  @Override
  public void print(@Nullable Object value) {
    print(String.valueOf(value));
  }

  @Override
  public void println(@Nullable String text) {
    print(text + "\n");
  }

  @Override
  public void println(@Nullable Object value) {
    println(String.valueOf(value));
  }

  @Override
  public void println() {
    print("\n");
  }

  @Override
  public void println(boolean value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(char value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(int value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(long value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(float value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(double value) {
    println(String.valueOf(value));
  }

  @Override
  public void println(char[] chars) {
    println(new String(chars));
  }

  /** One call to the host, where the inherited method would make one for each piece. */
  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(@Nullable Locale locale, String format, @Nullable Object... args) {
    StringBuilder text = new StringBuilder();
    try {
      new Formatter(text, locale).format(format, args);
    } finally {
      print(text);
    }
    return this;
  }

  @Override
  @SuppressWarnings("AnnotateFormatMethod")
  public PrintStream format(String format, @Nullable Object... args) {
    return format(Locale.getDefault(Locale.Category.FORMAT), format, args);
  }
}
