package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.e2e.Command.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes into a guest, what keeps one from being built or booted, and how it ends. */
@Thorough
class VmImageTest {
  private static final String SOURCE =
      """
      @Trusted class Inside {
        static boolean clockNeverRunsBackward() {
          long last = 0;
          for (int i = 0; i < 20_000; i++) { long now = System.currentTimeMillis(); if (now < last) return false; last = now; }
          return true;
        }
        static String hardware() { return new java.io.File("/sys/bus/virtio/devices/virtio0").exists() + " " + new java.io.File("/sys/class/net/eth0").exists() + " " + new java.io.File("/bin/sh").exists(); }
      }
      public class Main { public static void main(String[] args) throws Exception { System.out.println(Inside.clockNeverRunsBackward() + " " + Inside.hardware()); System.in.read(); } }
      """;

  /** Built at its first use. */
  private static final class Built {
    static final App APP = App.of(SOURCE).built("--backend", "vm");
  }

  /** The files of an archive in the format newc. */
  private static List<String> filesOf(Path archive) {
    String bytes = Io.get(() -> Files.readString(archive, ISO_8859_1));
    List<String> names = new ArrayList<>();
    for (int at = 0; at < bytes.length(); ) {
      int size = Integer.parseInt(bytes, at + 54, at + 62, 16);
      int nameEnd = at + 110 + Integer.parseInt(bytes, at + 94, at + 102, 16);
      if (size > 0) {
        names.add(bytes.substring(at + 110, nameEnd - 1));
      }
      at = ((nameEnd + 3 & ~3) + size + 3) & ~3;
    }
    return names;
  }

  @Test
  @NeedsGuests
  void theGuestIsReproducibleAndHoldsOnlyTheImageAndItsCLibrary() {
    App app = Built.APP;
    assertThat(App.of(SOURCE).builtAfresh("--backend", "vm").measurement())
        .isEqualTo(app.measurement());
    assertThat(filesOf(app.dist().resolve("enclave/initramfs")))
        .contains("init", "cleave/runtime/bin/java")
        .allMatch(name -> name.matches("init|cleave/.*|.*/(ld-|lib)[^/]*\\.so[.\\d]*|.*/LC_CTYPE"))
        .filteredOn(name -> name.contains("bin/"))
        .hasSize(1);
    assertThat(app.report().getAsJsonObject("nativeCode").getAsJsonObject("files").keySet())
        .contains("system/kernel");
  }

  @Test
  @NeedsGuests
  void qemuIsClosedToItsUserHasNoDiskOrNetworkAndEndsWithItsHost() {
    App app = Built.APP;
    ProcessHandle qemu;
    try (Running host = app.split().unprivileged().start()) {
      assertThat(host.readLine()).isEqualTo("true true false false");
      qemu = host.enclave();
      assertThat(Io.read(Path.of("/proc/" + qemu.pid() + "/cmdline")))
          .contains("-nodefaults", "ivshmem")
          .doesNotContain("-drive", "-netdev", "-monitor");
      assertThat(
              new Command("head", "-c1", "/proc/" + qemu.pid() + "/maps")
                  .unprivileged()
                  .run()
                  .err())
          .contains("Permission denied");
      assertThat(Io.read(Path.of("/proc/" + host.process.pid() + "/maps")))
          .containsPattern("\\.region \\(deleted\\)");
    }
    // A process that has ended has no command line, even before it is reaped.
    new Command("sh", "-c", "while grep -qs . /proc/$0/cmdline; do sleep 0.1; done", qemu.pid())
        .run()
        .succeeded();
  }

  @Test
  @NeedsGuests
  void theLaunchNamesWhatIsMissing() {
    App app = Built.APP;
    assertThat(app.split().env("PATH", "/nonexistent").run().err())
        .contains("needs qemu-system-x86_64", "apt-get install qemu-system-x86");
    assertThat(app.split().env("CLEAVE_VM_DEVICES", "/dev/ttyUSB0=/dev/null").run().err())
        .contains("CLEAVE_VM_DEVICES has");
    assertThat(app.split().env("CLEAVE_VM_BOOT_TIMEOUT", "100ms").run().err())
        .contains("did not answer within", "cleave doctor");
    assertThat(
            Command.cleave(
                    "serve",
                    app.dist(),
                    "--state",
                    Io.scratch().resolve("s"),
                    "--socket",
                    Io.scratch().resolve("s"))
                .run()
                .err())
        .contains("Build it with --backend process");
  }

  @Test
  void theDoctorNamesWhatIsMissingAndOnlyTheChosenBackEndDecides() {
    Result chosen =
        Command.cleave("doctor", "--backend", "vm")
            .env("PATH", "/nonexistent")
            .env("CLEAVE_KERNEL", "/nonexistent")
            .env("CLEAVE_FIRMWARE", "/nonexistent")
            .run();
    assertThat(chosen.status()).isEqualTo(1);
    assertThat(chosen.out())
        .contains("linux-image-cloud-amd64", "qemu-system-x86.", "install swtpm", "install ovmf");
    assertThat(Command.cleave("doctor").env("PATH", "/nonexistent").run().succeeded().out())
        .contains("The vm back end is not set up");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "vm.kernel = 'app.jar' | no Linux kernel",
        "vm.kernel = 'absent' | cannot be read",
        "vm.transport = 'vsock' | shared or serial",
        "vm.hardware = 'sev' | sev-snp",
        "vm.cpu = 'EPYC,+x' | a model",
        "vm.kernal = 'x' | kernel",
        "grants.read = ['/etc'] | ld.so.preload",
        "grants.write = ['/usr/lib/acme'] | /usr/lib"
      })
  void aGuestThatCannotBeMeantIsRefused(String line, String message) {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "a guest is for x86-64");
    App.of(SOURCE).configured(line).build("--backend", "vm").refused(message);
  }
}
