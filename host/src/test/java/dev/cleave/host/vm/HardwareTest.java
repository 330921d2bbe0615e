package dev.cleave.host.vm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a host lacks, with a folder standing in for its devices and kernel. */
class HardwareTest {
  @TempDir private Path root;

  private Path write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    return Files.writeString(root.resolve(path), text);
  }

  private String lack(Hardware hardware, String qemu) {
    return hardware.missing(root, "QEMU emulator version " + qemu + " (Debian)\n").orElse("");
  }

  @Test
  void anAmdHostIsToldEachStepUntilItIsReady() throws IOException {
    assertThat(lack(Hardware.NONE, "7.2.0")).isEmpty();
    assertThat(lack(Hardware.SEV_SNP, "9.1.0")).contains("/dev/kvm, which this machine lacks");
    write("dev/kvm", "");
    assertThat(lack(Hardware.SEV_SNP, "9.1.0")).contains("kvm_amd", "Linux 6.11");
    write("sys/module/kvm_amd/parameters/sev_snp", "N\n");
    assertThat(lack(Hardware.SEV_SNP, "9.1.0")).contains("kvm_amd.sev_snp=1");
    write("sys/module/kvm_amd/parameters/sev_snp", "Y\n");
    assertThat(lack(Hardware.SEV_SNP, "9.1.0")).contains("/dev/sev", "ccp");
    write("dev/sev", "");
    assertThat(lack(Hardware.SEV_SNP, "9.0.4")).contains("QEMU 9.1 or later", "version 9.0");
    assertThat(lack(Hardware.SEV_SNP, "unknown")).contains("no known version");
    assertThat(lack(Hardware.SEV_SNP, "9.1.0")).isEmpty();
    assertThat(lack(Hardware.SEV_SNP, "10.0.2")).isEmpty();
  }

  @Test
  void anIntelHostNeedsItsQuoteServiceToo() throws IOException {
    write("dev/kvm", "");
    assertThat(lack(Hardware.TDX, "10.1.0")).contains("kvm_intel", "Linux 6.16");
    write("sys/module/kvm_intel/parameters/tdx", "Y\n");
    assertThat(lack(Hardware.TDX, "9.2.0")).contains("QEMU 10.1 or later");
    assertThat(lack(Hardware.TDX, "10.1.0")).contains("qgs.socket", "qgsd");
    write("var/run/tdx-qgs/qgs.socket", "");
    assertThat(lack(Hardware.TDX, "10.1.0")).isEmpty();
  }

  @Test
  void aDeviceThatTheUserCannotWriteIsNamed() throws IOException {
    Path kvm = write("dev/kvm", "");
    assertThat(kvm.toFile().setReadOnly()).isTrue();
    assumeFalse(Files.isWritable(kvm), "root may write any file");
    assertThat(lack(Hardware.TDX, "10.1.0")).contains("/dev/kvm, which this user may not");
  }

  @ParameterizedTest
  @EnumSource(names = {"SEV_SNP", "TDX"})
  void theMachineRefersToObjectsThatAreDefined(Hardware hardware) {
    List<String> options = hardware.qemuOptions(768, "EPYC-Milan");
    String all = String.join(" ", options).replace("\":\"", "=");
    for (String link : List.of("confidential-guest-support", "memory-backend")) {
      assertThat(all).contains("id=" + all.replaceFirst(".*," + link + "=(\\w+).*", "$1"));
    }
    assertThat(all).contains(hardware.word() + "-guest", "-m 768M", "size=768M");
  }

  @Test
  void aWrongWordIsAnsweredWithTheRightOnes() {
    assertThat(Hardware.parse("sev-snp")).isEqualTo(Hardware.SEV_SNP);
    assertThatThrownBy(() -> Hardware.parse("snp")).hasMessageContaining("none, sev-snp or tdx");
  }
}
