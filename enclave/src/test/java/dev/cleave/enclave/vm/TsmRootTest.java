package dev.cleave.enclave.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.Enclave;
import dev.cleave.Sealing;
import dev.cleave.enclave.BootJvm;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.Secrets;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The root of a confidential guest, against a stand-in for the kernel's drivers. */
class TsmRootTest {
  private static final byte[] CLAIMS = "claims".getBytes(UTF_8);

  private final StandInDrivers snp = new StandInDrivers("sev_guest");
  private final StandInDrivers tdx = new StandInDrivers("tdx_guest");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"sev_guest, snp, 80, table", "tdx_guest, tdx, 568, ''"})
  void eachReportBindsItsOwnClaims(String provider, String kind, int offset, String certificates)
      throws Exception {
    StandInDrivers drivers = new StandInDrivers(provider);
    drivers.certificates = "table".getBytes(UTF_8);
    Root root = TsmRoot.open(drivers);
    root.vouchFor(new byte[1]);
    PacketReader evidence = new PacketReader(root.vouchFor(CLAIMS));
    evidence.header(Root.EVIDENCE_HEADER);
    assertThat(evidence.text()).isEqualTo(kind);
    assertThat(evidence.bytes()).isEqualTo(CLAIMS);
    assertThat(Arrays.copyOfRange(evidence.bytes(), offset, offset + 64))
        .isEqualTo(MessageDigest.getInstance("SHA-512").digest(CLAIMS));
    assertThat(evidence.text()).isEqualTo(certificates);
  }

  @Test
  void aReportThatIsMissingOrForAnotherWriterIsRefused() throws IOException {
    Root root = TsmRoot.open(tdx);
    tdx.anotherWriter = true;
    assertThatThrownBy(() -> root.vouchFor(CLAIMS)).hasMessageContaining("Something else");
    tdx.hostAnswers = false;
    assertThatThrownBy(() -> root.vouchFor(CLAIMS)).hasMessageContaining("quote generation");
  }

  @Test
  void aGuestWithoutKnownHardwareHasNoRoot() {
    assertThatThrownBy(() -> TsmRoot.open(new StandInDrivers("")))
        .hasMessageContaining("no hardware to vouch");
    assertThatThrownBy(() -> TsmRoot.open(new StandInDrivers("arm_cca_guest")))
        .hasMessageContaining("arm_cca_guest");
  }

  @Test
  void theSnpKeyIsBoundToTheMeasurementAndThePolicy() throws IOException {
    byte[] key = snpKey();
    assertThat(snpKey()).hasSize(32).isEqualTo(key);
    snp.policy |= 1 << 19;
    byte[] debugged = snpKey();
    assertThat(debugged).isNotEqualTo(key);
    snp.measurement = "other";
    assertThat(snpKey()).isNotEqualTo(debugged);
    assertThatThrownBy(() -> TsmRoot.open(snp).secret(Sealing.SIGNER))
        .hasMessageContaining("Seal to the measurement");
  }

  @Test
  void aRefusalByTheFirmwareIsNotTakenForAKey() {
    snp.firmwareStatus = 0x16;
    assertThatThrownBy(this::snpKey).hasMessageContaining("firmware status 0x16");
  }

  private byte[] snpKey() throws IOException {
    return TsmRoot.open(snp).secret(Sealing.MEASUREMENT);
  }

  @Test
  void tdxRefusesToSealAndKeepsProvisionedSecretsInMemory() throws IOException {
    Identity guest = new Identity("vm", false, "ab".repeat(32), "-", "-", 0);
    Path state = folder.resolve("state");
    Platforms.install(new LocalPlatform(guest, TsmRoot.open(tdx), StateFolder.open(state)));
    assertThatThrownBy(() -> Enclave.seal(CLAIMS)).hasMessageContaining("TDX has no sealing key");
    assertThat(Secrets.exists("key")).isFalse();
    Secrets.write("key", new byte[] {1}, Sealing.MEASUREMENT, false);
    Secrets.read("key")[0] = 9;
    assertThat(Secrets.read("key")).containsExactly(1);
    assertThatThrownBy(() -> Secrets.write("key", new byte[] {2}, Sealing.MEASUREMENT, false))
        .hasMessageContaining("--replace");
    Secrets.write("key", new byte[] {2}, Sealing.MEASUREMENT, true);
    assertThat(Secrets.read("key")).containsExactly(2);
    assertThat(state).isEmptyDirectory();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theSystemCallsCarryWholeFilesAndReportErrors() throws IOException {
    Path inblob = Files.createFile(folder.resolve("inblob"));
    assertThat(BootJvm.run(SystemCalls.class, folder.toString()))
        .containsExactly("false true true", "true", "0 10000", "-2");
    assertThat(inblob).hasSize(10_000);
  }

  /** Uses ordinary files as the root uses the kernel's. */
  static final class SystemCalls {
    private static final long FIONREAD = 0x541b;

    private SystemCalls() {}

    public static void main(String[] arguments) throws IOException {
      GuestDrivers kernel = new GuestDrivers.OfKernel();
      String report = arguments[0] + "/report";
      boolean nested = kernel.makeFolder(report + "/nested");
      IO.println(nested + " " + kernel.makeFolder(report) + " " + kernel.makeFolder(report));
      String inblob = arguments[0] + "/inblob";
      byte[] bytes = new byte[10_000];
      new Random(1).nextBytes(bytes);
      kernel.write(inblob, bytes);
      IO.println(Arrays.equals(kernel.read(inblob), bytes));
      try (Memory memory = new Memory()) {
        long unread = memory.zeros(Integer.BYTES);
        IO.println(kernel.control(inblob, FIONREAD, unread) + " " + Memory.intAt(unread));
        IO.println(kernel.control(report + "/absent", FIONREAD, unread));
      }
    }
  }
}
