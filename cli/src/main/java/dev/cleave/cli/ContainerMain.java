package dev.cleave.cli;

import dev.cleave.service.Orphans;

/** The command as the first process of the container that {@code cleave oci} writes. */
public final class ContainerMain {
  private ContainerMain() {}

  public static void main(String[] args) {
    Orphans.reapFromNowOn();
    Main.main(args);
  }
}
