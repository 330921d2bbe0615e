package dev.cleave.shield.internal;

import org.jspecify.annotations.Nullable;

/**
 * What each shield is attached to. The build replaces the bodies of the last three methods with
 * tables of {@code [shields]}, so an enclave needs no reflection and can make nothing else.
 */
public final class Attachments {
  private Attachments() {}

  public static String key(String shield, String wrapped) {
    return shield + " " + wrapped;
  }

  /** Those of the method, empty for a class, or null if this is not attached. */
  public static @Nullable String parameters(Class<?> shield, String key) {
    return Unsplit.parameters(shield, key);
  }

  /** Null for a static method. */
  public static @Nullable Object create(String key) throws Throwable {
    return Unsplit.create(key);
  }

  public static @Nullable Object call(
      String key, @Nullable Object target, @Nullable Object[] arguments) throws Throwable {
    return Unsplit.call(key, target, arguments);
  }
}
