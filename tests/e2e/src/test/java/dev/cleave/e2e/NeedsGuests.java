package dev.cleave.e2e;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;

/** A test that builds a guest, and may boot it. */
@java.lang.annotation.Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@EnabledIf(
    value = "dev.cleave.e2e.NeedsGuests$Doctor#isContent",
    disabledReason = "cleave doctor --backend vm misses something; ./check --all installs it")
@interface NeedsGuests {
  /** Asked once. */
  final class Doctor {
    private static final int STATUS = Command.cleave("doctor", "--backend", "vm").run().status();

    private Doctor() {}

    static boolean isContent() {
      return STATUS == 0;
    }
  }
}
