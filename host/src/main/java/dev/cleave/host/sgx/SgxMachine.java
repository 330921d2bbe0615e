package dev.cleave.host.sgx;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What SGX needs of a machine, for the launch and for {@code cleave doctor}.
 *
 * @param root of the file system
 * @param kernel the release of Linux
 */
public record SgxMachine(Path root, String kernel) {
  /** {@code fix} is empty if all is well. */
  public record Need(String subject, String state, String fix) {}

  public static SgxMachine current() {
    return new SgxMachine(Path.of("/"), System.getProperty("os.version", ""));
  }

  /** Gramine asks the quoting service about itself as it starts, so that is needed too. */
  public List<Need> needs() {
    return List.of(device(), memoryManagement(), quotingService());
  }

  private Need device() {
    Path device = root.resolve("dev/sgx_enclave");
    if (!Files.exists(device)) {
      return new Need(
          "SGX",
          device + " does not exist",
          "Use an Intel processor with SGX2, and turn SGX on in the firmware. Pass the device on to"
              + " a container.");
    }
    return Files.isReadable(device) && Files.isWritable(device)
        ? new Need("SGX", device + " can be used", "")
        : new Need(
            "SGX",
            "this user may not open " + device,
            "Add the user to the group that owns it, which is usually sgx, and log in again.");
  }

  private Need memoryManagement() {
    return kernel.matches("[0-5]\\..*")
        ? new Need(
            "kernel",
            "Linux " + kernel + " cannot guard an enclave's stacks",
            "Use Linux 6.0 or later.")
        : new Need("kernel", "Linux " + kernel + " is new enough for SGX2", "");
  }

  private Need quotingService() {
    Path socket = root.resolve("var/run/aesmd/aesm.socket");
    return Files.isWritable(socket)
        ? new Need("quotes", "aesmd has its socket at " + socket, "")
        : new Need(
            "quotes",
            socket + (Files.exists(socket) ? " is closed to this user" : " does not exist"),
            "Install Intel's sgx-aesm-service with its ECDSA and quote-ex plug-ins, start aesmd,"
                + " and let this user or container reach its socket.");
  }
}
