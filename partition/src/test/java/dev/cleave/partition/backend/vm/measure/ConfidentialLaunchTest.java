package dev.cleave.partition.backend.vm.measure;

import static dev.cleave.partition.backend.vm.measure.BootEventsTest.refused;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.NEW_LOADER;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.ascii;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.firmware;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.flipped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.attest.Policy;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launch measurements of SEV-SNP and TDX. */
class ConfidentialLaunchTest {
  private static final String LINE = "quiet";

  private final byte[] kernel = GuestFiles.kernel("6.12.1");
  private final byte[] initramfs = ascii("initramfs");
  private final byte[] amd = firmware(NEW_LOADER, GuestFiles.HASHES, GuestFiles.AMD_SEV);
  private final byte[] intel = firmware(NEW_LOADER, 0, GuestFiles.TDX_DRIVER);

  @TempDir private Path folder;

  private String snp(byte[] firmware, int cpus, String model) {
    return SnpLaunch.measure(firmware, kernel, initramfs, LINE, cpus, model);
  }

  private TdxLaunch tdx(byte[] firmware) {
    return TdxLaunch.measure(firmware, kernel, initramfs, LINE);
  }

  @ParameterizedTest
  @CsvSource({"1, EPYC-v4", "2, EPYC-Rome", "2, EPYC-Milan-v2", "4, EPYC-Genoa", "3, EPYC-Turin"})
  void theSnpDigestIsThatOfSevSnpMeasure(int cpus, String model) throws IOException {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "sev-snp-measure"))),
        "sev-snp-measure is not on PATH; pip installs it");
    Files.write(folder.resolve("firmware"), amd);
    Files.write(folder.resolve("kernel"), kernel);
    Files.write(folder.resolve("initramfs"), initramfs);
    String command =
        "sev-snp-measure --mode snp --ovmf firmware --kernel kernel --initrd initramfs"
            + " --append %s --vcpus %d --vcpu-type %s".formatted(LINE, cpus, model);
    ProcessBuilder tool = new ProcessBuilder(command.split(" ", -1)).directory(folder.toFile());
    byte[] printed = tool.redirectErrorStream(true).start().getInputStream().readAllBytes();
    assertThat(snp(amd, cpus, model)).isEqualTo(new String(printed, UTF_8).strip());
  }

  @Test
  void firmwareThatWouldNotHoldTheGuestToItsMeasurementIsRefused() {
    refused(() -> snp(intel, 1, "EPYC-Milan"), "no table of kernel hashes");
    refused(() -> snp(firmware(NEW_LOADER, GuestFiles.HASHES), 1, "EPYC-Milan"), "from a disk");
    refused(() -> snp(flipped(amd, 0x2000), 1, "EPYC-Milan"), "damaged");
    refused(() -> snp(new byte[0], 1, "EPYC-Milan"), "no table of kernel hashes");
    refused(() -> snp(amd, 1, "host"), "EPYC-Milan");
    refused(() -> snp(amd, 0, "EPYC-Milan"), "1 or more");
    refused(() -> tdx(amd), "CC_MEASUREMENT_ENABLE");
    refused(() -> TdxLaunch.measure(intel, GuestFiles.kernel("6.8.0"), kernel, LINE), "only 6.9");
  }

  @Test
  void eachTdxRegisterHoldsItsOwnPart() {
    TdxLaunch launch = tdx(intel);
    assertThat(tdx(flipped(intel, GuestFiles.CODE - 1))).as("other variables").isEqualTo(launch);
    assertThat(tdx(flipped(intel, intel.length - 1)).mrtd()).isNotEqualTo(launch.mrtd());
    TdxLaunch otherKernel = TdxLaunch.measure(intel, flipped(kernel, 0x1000), initramfs, LINE);
    assertThat(otherKernel.rtmr1()).isNotEqualTo(launch.rtmr1());
    assertThat(otherKernel.rtmr2()).isEqualTo(launch.rtmr2());
    assertThat(TdxLaunch.measure(intel, kernel, flipped(initramfs, 0), LINE).rtmr2())
        .isNotEqualTo(launch.rtmr2());
  }

  /** The aleph-vm project published these values from a Xeon 6731E with EDK II 2026.02. */
  @Test
  void aCommandLineLeadsToTheRegisterThatRealHardwareReported() {
    byte[] options =
        new FirmwareCode(intel).loadOptions("root=LABEL=cloudimg-rootfs ro console=ttyS0");
    String initrd =
        "88de90bedcc560064688c74ccd6609a25ed9d48b0a0e13d8"
            + "b2a558212724d8755b2c8114dcf04b8d51ea4cf7782e3091";
    assertThat(Hash.SHA384.extended(Hash.SHA384.of(options), HexFormat.of().parseHex(initrd)))
        .isEqualTo(
            "972547466cb6bcb8a23cd479e9258c3affbbc4f0ba2805d7"
                + "32477200d0dff8432447c7a775e70453cdb51f018a306ece");
  }

  @Test
  void theVerifierReadsEachPolicy() throws IOException {
    String image = "ab".repeat(32);
    String pcr9 = BootEvents.pcr9(intel, initramfs, LINE);
    String digest = snp(amd, 2, "EPYC-Milan");
    Map<String, String> policies =
        Map.of(
            image,
            PolicyText.tpm(image, BootEvents.pcr4(kernel), pcr9),
            digest,
            PolicyText.snp(digest),
            tdx(intel).mrtd(),
            PolicyText.tdx(tdx(intel)));
    for (Map.Entry<String, String> policy : policies.entrySet()) {
      Path file = Files.writeString(folder.resolve("policy.toml"), policy.getValue());
      assertThat(Policy.read(file).measurements()).containsExactly(policy.getKey());
    }
  }
}
