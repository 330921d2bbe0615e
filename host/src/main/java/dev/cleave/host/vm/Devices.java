package dev.cleave.host.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the host's side of each granted device. QEMU opens it, and the host's JVM never does. */
final class Devices {
  private Devices() {}

  static List<Path> of(Grants grants) throws IOException {
    List<String> granted = Wiring.devices(grants);
    List<Path> paths = new ArrayList<>(granted.stream().map(Path::of).toList());
    String moved = Settings.get("vm-devices");
    for (String pair : moved.isEmpty() ? new String[0] : moved.split(",", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides.length < 2 || !granted.contains(sides[0])) {
        throw new IOException(
            "CLEAVE_VM_DEVICES has \""
                + pair
                + "\". List GRANTED=PATH with commas between, where GRANTED is one of "
                + granted
                + ".");
      }
      paths.set(granted.indexOf(sides[0]), Path.of(sides[1]).toAbsolutePath());
    }
    for (int i = 0; i < paths.size(); i++) {
      Path path = paths.get(i);
      if (!Files.exists(path)) {
        throw new IOException(
            "The granted device "
                + path
                + " does not exist. Plug it in, or name another with CLEAVE_VM_DEVICES="
                + granted.get(i)
                + "=PATH.");
      } else if (!Files.isReadable(path) || !Files.isWritable(path)) {
        throw new IOException(
            "This user cannot open the granted device "
                + path
                + ". Add it to the device's group, such as dialout.");
      }
    }
    return paths;
  }
}
