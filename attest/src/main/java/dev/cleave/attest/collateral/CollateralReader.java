package dev.cleave.attest.collateral;

import dev.cleave.attest.collateral.Collateral.Item;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Der;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Pem;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a collateral file is by its content, and reads it. */
public final class CollateralReader {
  private static final Bytes SPEC_ID = Text.ascii("Spec ID Event03\0");
  private static final int SPEC_ID_OFFSET = 32;
  private static final Set<Integer> TPM_SCHEMES = Set.of(0x14, 0x16, 0x18);
  private static final int SIGNATURE_BYTES = 64;

  /** Intel signs the text of the first member, so it is cut out rather than parsed and printed. */
  private static final Pattern RESPONSE =
      Pattern.compile(
          "\\{\\s*+\"(?:tcbInfo|enclaveIdentity)\"\\s*+:\\s*+(\\{.*})\\s*+,\\s*+\"signature\""
              + "\\s*+:\\s*+\"\\w*+\"\\s*+}",
          Pattern.DOTALL);

  /** Marks a bundle that has other text before it, so that its PEM is not blamed for that. */
  private static final Pattern PEM_IN_JSON = Pattern.compile("_chain\"\\s*+:\\s*+\"-----BEGIN ");

  private CollateralReader() {}

  public static Collateral read(Bytes content) throws Refusal {
    return new Collateral(items(content));
  }

  /** Reads text that must be PEM. */
  public static Collateral readPem(String text) throws Refusal {
    List<Pem> blocks = Pem.blocks(text);
    if (blocks.stream().anyMatch(block -> block.label().contains("PRIVATE"))) {
      throw new Refusal(
          "this is a private key",
          "Keep it secret, and give its public half: openssl pkey -in FILE -pubout.");
    }
    List<Item> items = new ArrayList<>();
    for (Pem block : blocks) {
      items.add(der("the PEM block " + Text.quote(block.label()), block.der()));
    }
    return new Collateral(items);
  }

  private static List<Item> items(Bytes content) throws Refusal {
    // The binary formats come first, because an event log may have PEM or JSON inside it.
    if (content.hasAt(SPEC_ID_OFFSET, SPEC_ID)) {
      return List.of(new Collateral.Log(content));
    }
    if (content.length() >= 4
        && content.at(0) == 0
        && TPM_SCHEMES.contains(content.at(1))
        && content.at(2) == 0) {
      return List.of(new Collateral.QuoteSignature(content));
    }
    String text = Text.decode(content).strip();
    if (text.startsWith("{") || PEM_IN_JSON.matcher(text).find()) {
      return json(text);
    }
    if (Pem.occursIn(text)) {
      return readPem(text).items();
    }
    if (Der.startsAsSequence(content)) {
      return List.of(der("this DER file", content));
    }
    throw new Refusal(
        text.isEmpty() ? "the file is empty" : "this is no known kind of collateral",
        "Give certificates, revocation lists or public keys in PEM or DER, Intel's JSON, a TPM"
            + " signature (TPMT_SIGNATURE) or a crypto-agile TCG event log.");
  }

  private static Item der(String what, Bytes der) throws Refusal {
    Optional<Item> certificate = Der.certificate(der).map(Collateral.Certificate::new);
    return certificate
        .or(() -> Der.crl(der).map(Collateral.Crl::new))
        .or(() -> Der.publicKey(der).map(Collateral.Key::new))
        .orElseThrow(
            () ->
                new Refusal(
                    what + " is not a whole certificate, revocation list, or EC or RSA public key",
                    "If it is truncated or damaged, get it again."));
  }

  private static List<Item> json(String text) throws Refusal {
    Json json = Json.parse("the collateral", text);
    if (!json.has("tcbInfo") && !json.has("enclaveIdentity")) {
      return bundle(json);
    }
    Matcher response = RESPONSE.matcher(text);
    if (!response.matches()) {
      throw json.wrong("signature", "the second and last member");
    }
    return List.of(
        new Collateral.Document(response.group(1), json.hex("signature", SIGNATURE_BYTES)));
  }

  /** A bundle may come from the party being verified, so it never contributes a bare key. */
  private static List<Item> bundle(Json json) throws Refusal {
    List<Item> items = new ArrayList<>();
    for (String name : List.of("tcb_info", "qe_identity")) {
      items.add(
          new Collateral.Document(json.text(name), json.hex(name + "_signature", SIGNATURE_BYTES)));
      items.addAll(chain(json, name + "_issuer_chain"));
    }
    for (String name : List.of("pck_crl_issuer_chain", "pck_certificate_chain")) {
      if (json.has(name)) {
        items.addAll(chain(json, name));
      }
    }
    for (String name : List.of("root_ca_crl", "pck_crl")) {
      items.add(
          new Collateral.Crl(
              Der.crl(json.hex(name))
                  .orElseThrow(() -> json.wrong(name, "a revocation list, as DER in hex"))));
    }
    return items;
  }

  private static List<Item> chain(Json json, String name) throws Refusal {
    List<Item> items = readPem(json.text(name)).items();
    if (items.isEmpty() || !items.stream().allMatch(Collateral.Certificate.class::isInstance)) {
      throw json.wrong(name, "certificates in PEM");
    }
    return items;
  }
}
