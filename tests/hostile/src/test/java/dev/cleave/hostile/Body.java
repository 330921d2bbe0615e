package dev.cleave.hostile;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Encoder;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.hostile.app.Gadget;
import dev.cleave.hostile.app.Range;
import dev.cleave.hostile.app.Rejected;
import dev.cleave.hostile.app.Token;
import dev.cleave.hostile.app.Vertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/** Writes a message value by value, with no regard for any profile. */
final class Body {
  private static final TypeTable TYPES = Image.types();
  private static final int REPEAT_TAG = 1;
  private static final int FIRST_TAG = 2;

  final Message message = new Message();

  Body(byte kind, int entry) {
    message.start(kind, entry);
  }

  Body() {
    this(Message.CALL, 0);
  }

  /** Begins a call of the one entry whose name contains {@code entry}. */
  static Body call(String entry) {
    return new Body(Message.CALL, Image.entry(entry));
  }

  Body tag(Class<?> type) {
    return tag(TYPES.named(type.getName()).index());
  }

  private Body tag(int index) {
    message.writeChar((char) (FIRST_TAG + index));
    return this;
  }

  /** A reference to a live object of an interface. */
  Body live(Class<?> type, long handle) {
    List<String> names = Image.SCHEMA.types().stream().map(Schema.TypeLine::className).toList();
    return tag(Image.only(names, "." + type.getSimpleName() + "$$Live")).int64(handle);
  }

  Body int32(int value) {
    message.writeInt(value);
    return this;
  }

  Body int64(long value) {
    message.writeLong(value);
    return this;
  }

  Body nothing() {
    message.writeChar((char) 0);
    return this;
  }

  Body repeat(int number) {
    message.writeChar((char) REPEAT_TAG);
    return int32(number);
  }

  Body string(String value) {
    tag(String.class).message.writeString(value);
    return this;
  }

  Body bytes(int count) {
    tag(byte[].class).message.writeArray(new byte[count]);
    return this;
  }

  Body list(int size) {
    return tag(ArrayList.class).int32(size);
  }

  Body map(int size) {
    return tag(HashMap.class).int32(16).int32(2 * size);
  }

  Body range(int low, int high) {
    return tag(Range.class).int32(low).int32(high);
  }

  Body token() {
    return tag(Token.class).string("token");
  }

  Body gadget() {
    return tag(Gadget.class).int32(1);
  }

  /** An exception up to its cause, which must follow. */
  Body rejected() {
    return tag(Rejected.class).int32(7).int32(2).string("no");
  }

  Body graph(Vertex root) {
    new Encoder().write(root, TYPES.profile(Place.GRAPH.profile), message);
    return this;
  }

  /** What follows the header. */
  byte[] toBytes() {
    return Arrays.copyOfRange(message.array(), Message.HEADER_BYTES, message.length());
  }
}
