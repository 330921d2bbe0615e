package dev.cleave.boundary.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.WireType;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.FilterReader;
import java.io.FilterWriter;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The JDK's common stream classes cross as a new one around a reference to the original. */
public final class Wrappers {
  private Wrappers() {}

  public static Codec printStream(WireType type) {
    return new Wrapper(
        value -> new DataOutputStream((PrintStream) value),
        inner -> new PrintStream((OutputStream) inner, true, UTF_8));
  }

  public static Codec printWriter(WireType type) {
    return new Wrapper(
        value -> new FilterWriter((Writer) value) {}, inner -> new PrintWriter((Writer) inner));
  }

  /** A buffer of one, so that what the callee does not read is still there for the caller. */
  public static Codec bufferedReader(WireType type) {
    return new Wrapper(
        value -> new FilterReader((Reader) value) {},
        inner -> new BufferedReader((Reader) inner, 1));
  }

  private static final class Wrapper extends Composite {
    private final UnaryOperator<Object> hide;
    private final UnaryOperator<Object> wrap;

    Wrapper(UnaryOperator<Object> hide, UnaryOperator<Object> wrap) {
      super(0, 1);
      this.hide = hide;
      this.wrap = wrap;
    }

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      return new Object[] {hide.apply(value)};
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      return wrap.apply(requireNonNull(parts[0]));
    }
  }
}
