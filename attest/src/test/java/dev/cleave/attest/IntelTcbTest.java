package dev.cleave.attest;

import static dev.cleave.attest.IntelMachine.CA;
import static dev.cleave.attest.IntelMachine.sample;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.IntelMachine.Format;
import dev.cleave.attest.IntelQuoteTest.InEachFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How genuine quotes are rated by the TCB info and the quoting enclave's identity. */
class IntelTcbTest {
  @InEachFormat
  void eachStatusButUpToDateNeedsItsOwnAllowance(Format format) {
    for (String status :
        List.of(
            "SWHardeningNeeded",
            "ConfigurationNeeded",
            "ConfigurationAndSWHardeningNeeded",
            "OutOfDate",
            "OutOfDateConfigurationNeeded")) {
      Verdict verdict =
          needs(Allowance.named(status), sample(format, machine -> machine.status = status));
      assertThat(verdict.status()).isEqualTo(status);
      assertThat(verdict.advisories()).containsExactly("TEST-SA-1");
    }
  }

  @InEachFormat
  void nothingAllowsARevokedOrUnknownStatus(Format format) {
    Verdict revoked = sample(format, machine -> machine.status = "Revoked").verifyLeniently();
    assertThat(refused(revoked, "has revoked").status()).isEqualTo("Revoked");
    refused(
        sample(format, machine -> machine.status = "Fine").verifyLeniently(),
        "unknown TCB status \"Fine\"");
  }

  @ParameterizedTest
  @CsvSource({
    "6, 14, UpToDate",
    "4, 13, OutOfDate",
    "5, 12, OutOfDate",
    "3, 11, OutOfDate",
    "2, 13, Invalid",
    "5, 10, Invalid"
  })
  void aPlatformEarnsTheHighestLevelThatAllItsVersionsReach(int last, int pceSvn, String status) {
    Holder pck = IntelMachine.pck(CA, IntelMachine.platform(last, pceSvn));
    Verdict verdict = sample(Format.SGX_3, machine -> machine.certify(pck, CA)).verify();
    assertThat(verdict.status()).isEqualTo(status);
    assertThat(verdict.accepted()).isEqualTo(status.equals("UpToDate"));
  }

  /** The bytes are the module's version, its major version and the microcode's version. */
  @ParameterizedTest
  @CsvSource({
    "060003, 060003, UpToDate,    UpToDate",
    "050003, 050003, UpToDate,    OutOfDate",
    "060102, 060102, UpToDate,    OutOfDate",
    "050103, 050103, UpToDate,    OutOfDate",
    "030103, 060103, UpToDate,    Revoked",
    "010103, 060103, UpToDate,    Invalid",
    "060203, 060203, UpToDate,    Invalid",
    "050103, 060102, UpToDate,    OutOfDate",
    "050103, 060103, OutOfDate,   OutOfDate",
    "050103, 060103, UpToDate,    TDRelaunchAdvised",
    "050103, 060103, ConfigurationNeeded, TDRelaunchAdvisedConfigurationNeeded",
    "050103, 050103, ConfigurationNeeded, OutOfDateConfigurationNeeded"
  })
  void theTdxModuleIsRatedAtLaunchAndNow(
      String launch, String now, String platform, String status) {
    Sample sample =
        sample(
            Format.TDX_5,
            machine -> {
              machine.launchSvn = launch;
              machine.currentSvn = now;
              machine.status = platform;
            });
    Verdict verdict =
        switch (status) {
          case "UpToDate" -> accepted(sample.verify());
          case "Revoked", "Invalid" -> refused(sample.verifyLeniently(), "module");
          default -> needs(Allowance.named(status), sample);
        };
    assertThat(verdict.status()).isEqualTo(status);
  }

  @Test
  void aTdxModuleThatIsNotIntelsIsRefused() {
    refused(
        sample(Format.TDX_4, machine -> machine.moduleSigner = 1).verifyLeniently(),
        "TDX module differs in its signer");
    refused(
        sample(Format.TDX_4, machine -> machine.seamAttributes = 1).verifyLeniently(),
        "TDX module differs in its attributes");
  }

  @InEachFormat
  void aQuotingEnclaveThatIsNotIntelsIsRefused(Format format) {
    Map.<String, Consumer<IntelMachine>>of(
            "differs in its signer", machine -> machine.qeSigner = 1,
            "differs in its product", machine -> machine.qeProduct = 2,
            "differs in its MISCSELECT", machine -> machine.qeMiscSelect = 1,
            "differs in its attributes", machine -> machine.qeFlags |= 2,
            "is older than every TCB level", machine -> machine.qeSvn = 5)
        .forEach(
            (reason, change) ->
                refused(sample(format, change).verifyLeniently(), "the quoting enclave " + reason));
  }

  @ParameterizedTest
  @CsvSource({
    "UpToDate,            OutOfDate, OutOfDate",
    "SWHardeningNeeded,   OutOfDate, OutOfDate",
    "ConfigurationNeeded, OutOfDate, OutOfDateConfigurationNeeded",
    "UpToDate,            Revoked,   Revoked"
  })
  void anOldQuotingEnclaveLowersTheStatus(String platform, String enclave, String status) {
    Sample sample =
        sample(
            Format.SGX_3,
            machine -> {
              machine.status = platform;
              machine.olderQeStatus = enclave;
              machine.qeSvn = 7;
            });
    assertThat(refused(sample.verify()).status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({
    "00906ED50000, 00906ED50001, is missing",
    "'pceId\":\"0000', 'pceId\":\"0001', is missing",
    "'id\":\"TDX\"', 'id\":\"SGX\"', is missing",
    "TD_QE, QE, is missing",
    "'tcbType\":0', 'tcbType\":1', tcbType"
  })
  void documentsForSomethingElseDoNotApply(String from, String to, String reason) {
    Sample sample =
        sample(
            Format.TDX_4,
            machine -> {
              machine.editTcbInfo = text -> text.replace(from, to);
              machine.editIdentity = machine.editTcbInfo;
            });
    refused(sample.verifyLeniently(), reason);
  }
}
