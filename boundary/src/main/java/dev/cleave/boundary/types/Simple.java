package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Leaf;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A leaf made of two functions. */
final class Simple<T> extends Leaf {
  private final Class<T> type;
  private final BiConsumer<T, Message> writer;
  private final Function<Message, T> reader;

  Simple(Class<T> type, BiConsumer<T, Message> writer, Function<Message, T> reader) {
    this.type = type;
    this.writer = writer;
    this.reader = reader;
  }

  @Override
  public void write(Object value, Message out) {
    writer.accept(type.cast(value), out);
  }

  @Override
  public Object read(Message in) {
    return reader.apply(in);
  }
}
