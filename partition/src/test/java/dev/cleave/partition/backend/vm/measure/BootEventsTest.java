package dev.cleave.partition.backend.vm.measure;

import static dev.cleave.partition.backend.vm.measure.GuestFiles.ascii;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.firmware;
import static dev.cleave.partition.backend.vm.measure.GuestFiles.flipped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recorded digests are from the event logs of guests under QEMU 7.2 and swtpm. */
class BootEventsTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String LINE = "console=ttyS0 quiet panic=-1";

  private final byte[] kernel = GuestFiles.kernel("6.12.1-cloud");

  @Test
  void theKernelsDigestLeadsToThePcrThatAGuestRead() {
    String digest = "d1a45980c221138b8b4badd9bb2df9d6b58285524e75547d32067d481f2be91e";
    assertThat(BootEvents.pcr4Of(HEX.parseHex(digest)))
        .isEqualTo("fbaba63c4d0fe0621e37ff6ac56c0ba9d7d63fe4abf28499f9e8ebbe98f02623");
  }

  @ParameterizedTest
  @CsvSource({
    "' initrd=initrd', 5e0ce2240f9b711350ba045dc401b962587abaa582b3da0d32585801138bc683",
    "'initrd=initrd ', 8756ce655ad5766ee72fed2022a5c95929886c332bf4b5129d421a1da063fbdc"
  })
  void theCommandLineIsMeasuredAsEachFirmwarePassesItOn(String loader, String recorded) {
    byte[] initramfs = ascii("initramfs");
    assertThat(BootEvents.pcr9(firmware(loader, 0), initramfs, LINE))
        .isEqualTo(Hash.SHA256.extended(HEX.parseHex(recorded), Hash.SHA256.of(initramfs)));
  }

  @Test
  void allOfAKernelCountsButItsChecksumAndSignatures() {
    ByteBuffer covered = ByteBuffer.allocate(GuestFiles.SIGNATURES - 12);
    covered.put(kernel, 0, GuestFiles.CHECKSUM);
    covered.put(Arrays.copyOfRange(kernel, GuestFiles.CHECKSUM + 4, GuestFiles.SIGNATURES_ENTRY));
    covered.put(kernel, GuestFiles.SIGNATURES_ENTRY + 8, covered.remaining());
    assertThat(BootEvents.pcr4(kernel))
        .isEqualTo(BootEvents.pcr4Of(Hash.SHA256.of(covered.array())));
  }

  @ParameterizedTest
  @CsvSource({"512, 1ff1c000", "2560, 9ff1c000", "2816, 7ff1c000"})
  void theInitramfsIsPutBelowTheTablesAtTheTopOfLowMemory(long mebibytes, String address) {
    byte[] loaded = KernelHeader.asLoaded(kernel, 768_000, mebibytes << 20);
    assertThat(Integer.toHexString(Binary.of(loaded).getInt(0x218))).isEqualTo(address);
    assertThat(KernelHeader.asLoaded(loaded, 768_000, mebibytes << 20)).isEqualTo(loaded);
    assertThat(KernelHeader.release(loaded)).isEqualTo("6.12.1-cloud");
  }

  @Test
  void whatCannotBePredictedIsRefused() {
    byte[] firmware = firmware(GuestFiles.OLD_LOADER, 0);
    refused(() -> KernelHeader.asLoaded(kernel, 64 << 20, 64 << 20), "do not fit");
    refused(() -> KernelHeader.asLoaded(GuestFiles.kernel("5.19.0"), 1, 1 << 30), "only 6.1");
    refused(() -> KernelHeader.asLoaded(firmware, 1, 1 << 30), "no bzImage");
    refused(() -> BootEvents.pcr4(flipped(kernel, 0)), "CONFIG_EFI_STUB");
    refused(() -> BootEvents.pcr4(Arrays.copyOf(kernel, 0x1900)), "truncated");
    refused(() -> BootEvents.pcr9(kernel, kernel, LINE), "whole OVMF image");
    refused(() -> BootEvents.pcr9(firmware("other", 0), kernel, LINE), "2022.11 or later");
    refused(() -> BootEvents.pcr9(firmware, kernel, "x".repeat(2034)), "1 to 2033");
  }

  static void refused(Runnable prediction, String words) {
    assertThatThrownBy(prediction::run)
        .isInstanceOf(BuildFailure.class)
        .hasMessageContaining(words);
  }
}
