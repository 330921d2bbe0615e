package dev.cleave.attest.intel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Chains;
import dev.cleave.attest.trust.Revocation;
import dev.cleave.attest.trust.Signatures;
import dev.cleave.attest.trust.Validity;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds the newest of Intel's signed documents that applies to a quote, and authenticates it. */
final class Documents {
  private static final int TCB_INFO_VERSION = 3;
  private static final int IDENTITY_VERSION = 2;
  private static final String PCS = "from version 4 of Intel's Provisioning Certification Service";

  private record Edition(Collateral.Document signed, Json json, Validity validity) {}

  private interface Filter {
    boolean applies(Json document) throws Refusal;
  }

  private Documents() {}

  /** {@code id} is SGX or TDX. */
  static Json tcbInfo(String id, Platform platform, Chains chains) throws Refusal {
    return find(
        "the " + id + " TCB info for FMSPC " + platform.fmspc(),
        json ->
            is(json, id, TCB_INFO_VERSION)
                && json.hex("fmspc").equals(platform.fmspc())
                && json.hex("pceId").equals(platform.pceId()),
        chains);
  }

  /** {@code id} is QE or TD_QE. */
  static Json identity(String id, Chains chains) throws Refusal {
    return find("the " + id + " identity", json -> is(json, id, IDENTITY_VERSION), chains);
  }

  private static boolean is(Json json, String id, int version) throws Refusal {
    return json.has("id") && json.text("id").equals(id) && json.number("version") == version;
  }

  private static Json find(String what, Filter filter, Chains chains) throws Refusal {
    List<Edition> editions = new ArrayList<>();
    for (Collateral.Document document : chains.collateral().all(Collateral.Document.class)) {
      Json json = Json.parse("Intel's signed collateral", document.json());
      if (filter.applies(json)) {
        editions.add(
            new Edition(
                document,
                json,
                new Validity(what, json.instant("issueDate"), json.instant("nextUpdate"))));
      }
    }
    if (editions.isEmpty()) {
      throw new Refusal(what + " is missing", "Get it " + PCS + ", and give it as collateral.");
    }
    Edition newest =
        Collections.max(
            editions, Comparator.comparing(Edition::validity, Validity.newestAt(chains.at())));
    authenticate(what, newest.signed(), chains);
    newest.validity().check(chains.at(), chains.found());
    return newest.json();
  }

  /** The signer is an end entity right below the root. A platform's own key must not rate it. */
  private static void authenticate(String what, Collateral.Document document, Chains chains)
      throws Refusal {
    Bytes text = Bytes.of(document.json().getBytes(UTF_8));
    List<X509Certificate> signers =
        chains.collateral().certificates().stream()
            .filter(each -> each.getBasicConstraints() < 0 && !Platform.isPck(each))
            .filter(each -> Signatures.p256(each.getPublicKey(), text, document.signature()))
            .toList();
    if (signers.isEmpty()) {
      throw new Refusal(
          "the signature of " + what + " does not hold under any TCB signing certificate given",
          "Give its issuer chain too. Intel signs the exact text, so do not reformat it.");
    }
    Revocation.require(chains.validate(signers, 0), chains);
  }
}
