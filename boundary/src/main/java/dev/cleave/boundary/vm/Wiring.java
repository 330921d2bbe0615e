package dev.cleave.boundary.vm;

import dev.cleave.boundary.Grants;
import java.util.ArrayList;
import java.util.List;

/** The devices that join a guest to its host. */
public final class Wiring {
  // PCI slots.
  public static final int PORTS_SLOT = 2;
  public static final int REGION_SLOT = 3;
  public static final int NETWORK_SLOT = 4;

  /** The region, rounded up to the power of two that a PCI device needs. */
  public static final int REGION_BYTES = 4 << 20;

  // The numbers of virtio-console ports.
  public static final int DOORBELL = 1;
  public static final int CONTROL = 2;
  public static final int FILES = 3;
  public static final int FIRST_DEVICE = 4;
  public static final int MOST_PORTS = 31;

  /** The serial port that is the guest's standard error. Firmware writes to those below it. */
  public static final int ERRORS = 2;

  // Networks that are set aside for documentation, so no granted host is in them. In each, the host
  // is number 2 and the guest 15.
  public static final String IPV4 = "192.0.2.";
  public static final String IPV6 = "2001:db8::";

  private static final List<String> GUESTS_OWN =
      List.of("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom");

  private Wiring() {}

  /** The granted devices that the host attaches, in the order of their ports. */
  public static List<String> devices(Grants grants) {
    List<String> attached = new ArrayList<>(grants.of(Grants.Kind.DEVICES));
    attached.removeAll(GUESTS_OWN);
    return attached;
  }
}
