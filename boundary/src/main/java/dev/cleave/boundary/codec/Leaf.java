package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;

/** The codec of a class whose objects refer to no others. */
public abstract non-sealed class Leaf extends Codec {
  public abstract void write(Object value, Message out);

  public abstract Object read(Message in);

  /** Whether two references to one object must arrive as two references to one copy. */
  public boolean hasIdentity() {
    return true;
  }

  /** Undoes {@link #write} for a message that will not be sent. */
  public void retract(Object value) {}
}
