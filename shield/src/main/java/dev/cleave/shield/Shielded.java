package dev.cleave.shield;

import dev.cleave.Enclave;
import dev.cleave.shield.internal.Attachments;
import org.jspecify.annotations.Nullable;

/**
 * A shield's hold on one object of a class that it is attached to. In an enclave, only what {@code
 * cleave.toml} attaches can be had, so a shield may take the name from the host. An unsplit program
 * finds any class by reflection.
 */
public final class Shielded {
  private final String name;
  private final String attachment;
  private final String parameters;
  private final @Nullable Object target;

  private Shielded(Class<?> shield, String name) {
    this.name = name;
    attachment = Attachments.key(shield.getName(), name);
    String found = Attachments.parameters(shield, attachment);
    if (found == null) {
      throw new ShieldException(
          "The shield is not attached to that. If the name is right, add \""
              + name
              + "\" = \""
              + shield.getName()
              + "\" under [shields] in cleave.toml, and build again.");
    }
    parameters = found;
    try {
      target = Attachments.create(attachment);
    } catch (Throwable thrown) {
      throw conceal(thrown);
    }
  }

  /**
   * Makes an object of the class, unless the method is static.
   *
   * @param name a binary class name, or that and {@code #method}
   */
  public static Shielded of(Class<?> shield, String name) {
    return new Shielded(shield, name);
  }

  /** The object, or null for a static method. */
  public @Nullable Object target() {
    return target;
  }

  /** Which of the shield's {@link Shield#parameters} the method has. It is empty for a class. */
  public String parameters() {
    return parameters;
  }

  /** Calls the method, and returns its boxed result. What it throws is {@link #conceal}ed. */
  public @Nullable Object call(@Nullable Object... arguments) {
    try {
      return Attachments.call(attachment, target, arguments);
    } catch (Throwable thrown) {
      throw conceal(thrown);
    }
  }

  /**
   * What to throw in place of an exception of the wrapped code, whose message may quote the data.
   * In an enclave it tells the class alone.
   */
  public ShieldException conceal(Throwable thrown) {
    if (thrown instanceof ShieldException own) {
      // Wrapped code may have added to it.
      return new ShieldException(String.valueOf(own.getMessage()));
    }
    String what = name + " threw " + thrown.getClass().getName();
    if (!Enclave.isInside()) {
      ShieldException told = new ShieldException(what);
      told.initCause(thrown);
      return told;
    }
    return new ShieldException(
        what
            + (thrown instanceof OutOfMemoryError
                ? ". Raise memory in cleave.toml."
                : ". Its message may quote the data, so it stays inside. To see it, run the"
                    + " program unsplit on test data."));
  }
}
