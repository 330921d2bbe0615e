package dev.cleave.host.vm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for what a confidential guest needs of its host. A method returns the lack and its fix. */
record HostNeeds(Path root, Hardware hardware) {
  private static final Pattern VERSION = Pattern.compile("version (\\d{1,4})\\.(\\d{1,4})");

  Optional<String> kvm() {
    return file("/dev/kvm", "Turn on virtualization in the BIOS, and load KVM's modules.");
  }

  Optional<String> file(String name, String fix) {
    Path file = root.resolve(name.substring(1));
    // Unlike !exists, this is false where the user may not even look.
    if (Files.notExists(file)) {
      return lack(name + ", which this machine lacks", fix);
    }
    return Files.isReadable(file) && Files.isWritable(file)
        ? Optional.empty()
        : lack(
            "to read and write " + name + ", which this user may not",
            "Add the user to the group that owns it, and give that group both rights.");
  }

  Optional<String> parameter(String module, String name, String processor, String linux) {
    String value;
    try {
      value = Files.readString(root.resolve("sys/module/" + module + "/parameters/" + name));
    } catch (IOException e) {
      return lack(
          "the parameter " + name + " of the module " + module + ", which this kernel lacks",
          "Run on " + processor + ", with Linux " + linux + " or later and that module loaded.");
    }
    return value.strip().equals("Y")
        ? Optional.empty()
        : lack(
            module + "." + name + ", which is off",
            "Turn the feature on in the BIOS, and boot with " + module + "." + name + "=1.");
  }

  Optional<String> qemu(String printed, int major, int minor) {
    Matcher version = VERSION.matcher(printed);
    String found = "one of no known version";
    if (version.find()) {
      int has = Integer.parseInt(version.group(1));
      if (has > major || (has == major && Integer.parseInt(version.group(2)) >= minor)) {
        return Optional.empty();
      }
      found = version.group();
    }
    return lack(
        "QEMU " + major + "." + minor + " or later, and this machine has " + found,
        "Install a newer QEMU.");
  }

  private Optional<String> lack(String what, String fix) {
    return Optional.of("A guest on " + hardware.word() + " needs " + what + ". " + fix);
  }
}
