package dev.cleave.host.vm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The machine that an image is built for. It is a file of the image: a header line, then each of
 * these on a line after its name.
 *
 * @param memory in MiB
 * @param cpu the model of a confidential guest's processor, as QEMU names it
 * @param shared whether calls go through shared memory, and not through the doorbell's port alone
 * @param tpm whether firmware measures the boot into a TPM
 */
public record Guest(
    long memory,
    int cpus,
    String cpu,
    Hardware hardware,
    boolean shared,
    boolean tpm,
    String commandLine) {
  // Files of the image.
  public static final String FILE = "machine";
  public static final String KERNEL = "system/kernel";
  public static final String FIRMWARE = "system/firmware";
  public static final String INITRAMFS = "initramfs";

  /** A library that, once loaded, closes its process to this user and ties it to its parent. */
  public static final String GUARD = "guard";

  private static final String HEADER = "cleave-machine 1";

  public static Guest read(Path image) throws IOException {
    List<String> lines = Files.readAllLines(image.resolve(FILE));
    if (!lines.get(0).equals(HEADER)) {
      throw new IOException("The image is from another version of Cleave. Build again.");
    }
    List<String> values = lines.stream().map(line -> line.split(" ", 2)[1]).toList();
    return new Guest(
        Long.parseLong(values.get(1)),
        Integer.parseInt(values.get(2)),
        values.get(3),
        Hardware.parse(values.get(4)),
        Boolean.parseBoolean(values.get(5)),
        Boolean.parseBoolean(values.get(6)),
        values.get(7));
  }

  public boolean isConfidential() {
    return hardware != Hardware.NONE;
  }

  public boolean hasFirmware() {
    return tpm || isConfidential();
  }

  public String format() {
    return String.join(
        "\n",
        HEADER,
        "memory " + memory,
        "cpus " + cpus,
        "cpu " + cpu,
        "hardware " + hardware.word(),
        "shared " + shared,
        "tpm " + tpm,
        "command-line " + commandLine,
        "");
  }
}
