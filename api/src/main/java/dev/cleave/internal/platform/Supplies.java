package dev.cleave.internal.platform;

import org.jspecify.annotations.Nullable;
import dev.cleave.internal.Packet;

/** The keyrings that an enclave was given. Each delivery takes the place of the one before. */
public final class Supplies {
  private static volatile Keyring local = new Keyring();
  private static volatile Keyring brokered = new Keyring();
  private static int deliveries;

  private Supplies() {}

  /** From the service that started the enclave. */
  public static void fromService(Keyring ring) {
    local = ring;
  }

  /** Over an attested channel. */
  public static synchronized void fromBroker(Keyring ring) {
    brokered = ring;
    deliveries++;
  }

  /** How often a broker has delivered, and the outline of what it last brought. */
  public static synchronized byte[] describeBrokered() {
    return new Packet().number(deliveries).bytes(brokered.outline()).toBytes();
  }

  static @Nullable Keyring holding(String name) {
    Keyring first = brokered;
    Keyring second = local;
    return first.names().contains(name) ? first : second.names().contains(name) ? second : null;
  }
}
