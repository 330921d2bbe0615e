package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;

/** The codec of a class whose objects refer to no others. */
public abstract non-sealed class Leaf extends Codec {
  protected Leaf() {
    this(true);
  }

  protected Leaf(boolean hasIdentity) {
    super(hasIdentity);
  }

  public abstract void write(Object value, Message out);

  public abstract Object read(Message in);

  /** Undoes {@link #write} for a message that will not be sent. */
  public void retract(Object value) {}
}
