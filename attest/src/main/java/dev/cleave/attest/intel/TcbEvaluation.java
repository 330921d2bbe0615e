package dev.cleave.attest.intel;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.intel.Rating.Age;
import dev.cleave.attest.trust.Findings;
import java.util.List;
import java.util.Optional;

/** Intel's rules for rating a platform by an authentic TCB info and quoting-enclave identity. */
final class TcbEvaluation {
  private static final String PLATFORM = "the platform's firmware";
  private static final String MODULE = "the TDX module";

  // The bytes of a TEE_TCB_SVN.
  private static final int MODULE_SVN = 0;
  private static final int MODULE_MAJOR = 1;
  private static final int MICROCODE = 2;

  private final Json tcbInfo;
  private final List<TcbLevel> levels;
  private final List<TcbLevel> metByPlatform;
  private final Findings found;

  TcbEvaluation(Json tcbInfo, Platform platform, Findings found) throws Refusal {
    this.tcbInfo = tcbInfo;
    this.levels = TcbLevel.all(tcbInfo);
    this.metByPlatform = levels.stream().filter(level -> level.isMetBy(platform)).toList();
    this.found = found;
  }

  static Rating quotingEnclave(Json identity, EnclaveReport report, Findings found) throws Refusal {
    String part = "the quoting enclave";
    same(part, "signer", report.mrSigner().equals(identity.hex("mrsigner")));
    same(part, "product", report.isvProdId() == identity.number("isvprodid"));
    same(part, "MISCSELECT", matches(report.miscSelect(), identity, "miscselect"));
    same(part, "attributes", matches(report.attributes(), identity, "attributes"));
    return Rating.ofVersion(identity.objects("tcbLevels"), report.isvSvn(), part, found);
  }

  Rating sgx() throws Refusal {
    return rate(metByPlatform.stream().findFirst(), found);
  }

  Rating tdx(TdReport report) throws Refusal {
    Bytes svn = report.launchSvn();
    Json identity = module(svn);
    same(MODULE, "signer", report.mrSignerSeam().equals(identity.hex("mrsigner")));
    same(MODULE, "attributes", matches(report.seamAttributes(), identity, "attributes"));
    Rating platform =
        rate(metByPlatform.stream().filter(level -> level.isMetBy(svn)).findFirst(), found);
    if (svn.at(MODULE_MAJOR) == 0) {
      return platform;
    }
    Rating module =
        Rating.ofVersion(identity.objects("tcbLevels"), svn.at(MODULE_SVN), MODULE, found);
    Rating launched = platform.and(module);
    Optional<Bytes> now = report.currentSvn();
    if (module.age() == Age.OUT_OF_DATE && now.isPresent() && isLatest(now.get())) {
      // The module was updated under the guest. The advisories stay those of its launch.
      Rating sgx = rate(metByPlatform.stream().findFirst(), new Findings());
      if (sgx.age() == Age.CURRENT) {
        return new Rating(
            false, sgx.configuration() || launched.configuration(), Age.RELAUNCH_ADVISED);
      }
    }
    return launched;
  }

  private boolean isLatest(Bytes svn) throws Refusal {
    List<Integer> latest = levels.get(0).tdx();
    if (svn.at(MICROCODE) < latest.get(MICROCODE)) {
      return false;
    }
    if (svn.at(MODULE_MAJOR) == 0) {
      return svn.at(MODULE_SVN) >= latest.get(MODULE_SVN);
    }
    List<Json> moduleLevels = module(svn).objects("tcbLevels");
    for (Json level : moduleLevels) {
      if (svn.at(MODULE_SVN) < Rating.svn(level)) {
        return false;
      }
    }
    return !moduleLevels.isEmpty();
  }

  private Json module(Bytes svn) throws Refusal {
    if (svn.at(MODULE_MAJOR) == 0) {
      return tcbInfo.object("tdxModule");
    }
    String id = "TDX_%02X".formatted(svn.at(MODULE_MAJOR));
    for (Json identity : tcbInfo.objects("tdxModuleIdentities")) {
      if (identity.text("id").equalsIgnoreCase(id)) {
        return identity;
      }
    }
    throw new Refusal("the TCB info does not list the module " + id, "Get a newer TCB info.");
  }

  private static Rating rate(Optional<TcbLevel> level, Findings found) throws Refusal {
    return Rating.of(
        level.orElseThrow(() -> Rating.belowEveryLevel(PLATFORM)).json(), PLATFORM, found);
  }

  private static boolean matches(Bytes actual, Json identity, String name) throws Refusal {
    return actual
        .masked(identity.hex(name + "Mask", actual.length()))
        .equals(identity.hex(name, actual.length()));
  }

  private static void same(String part, String field, boolean same) throws Refusal {
    if (!same) {
      throw new Refusal(
          part + " differs in its " + field + " from the identity that Intel publishes",
          "Run Intel's production release of it.");
    }
  }
}
