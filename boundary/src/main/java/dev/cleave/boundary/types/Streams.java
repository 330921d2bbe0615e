package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.WireType;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A {@code java.util.stream} stream stays where it is, and the other side pulls its elements. */
@SuppressWarnings({"unchecked", "StreamResourceLeak"})
public final class Streams {
  private Streams() {}

  /** What crosses, by reference. */
  public interface Source<T> {
    boolean hasNext();

    T next();

    void close();
  }

  public static Codec objects(WireType type) {
    return new Pulled(stream -> stream);
  }

  public static Codec ints(WireType type) {
    return new Pulled(stream -> stream.mapToInt(element -> (Integer) element));
  }

  public static Codec longs(WireType type) {
    return new Pulled(stream -> stream.mapToLong(element -> (Long) element));
  }

  public static Codec doubles(WireType type) {
    return new Pulled(stream -> stream.mapToDouble(element -> (Double) element));
  }

  private static final class Pulled extends Composite {
    private final Function<Stream<Object>, Object> adapt;

    Pulled(Function<Stream<Object>, Object> adapt) {
      super(0, 1);
      this.adapt = adapt;
    }

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      return new Object[] {new Elements((BaseStream<Object, ?>) value)};
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      Source<Object> source = (Source<Object>) requireNonNull(parts[0]);
      Spliterator<Object> elements =
          new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            @Override
            public boolean tryAdvance(Consumer<? super Object> action) {
              boolean more = source.hasNext();
              if (more) {
                action.accept(source.next());
              }
              return more;
            }
          };
      return adapt.apply(StreamSupport.stream(elements, false).onClose(source::close));
    }
  }

  /** Starts the stream only when the first element is asked for. */
  private static final class Elements implements Source<Object> {
    private final BaseStream<Object, ?> stream;
    private @Nullable Iterator<Object> iterator;

    Elements(BaseStream<Object, ?> stream) {
      this.stream = stream;
    }

    private synchronized Iterator<Object> iterator() {
      if (iterator == null) {
        iterator = stream.iterator();
      }
      return iterator;
    }

    @Override
    public boolean hasNext() {
      return iterator().hasNext();
    }

    @Override
    public Object next() {
      return iterator().next();
    }

    @Override
    public void close() {
      stream.close();
    }
  }
}
