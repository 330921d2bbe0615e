package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.attest.IntelMachine.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Takes a byte that chooses one part of a sound sample, and then that part's replacement. Some
 * parts are signed after they are replaced, which reaches the parsers behind the signatures.
 */
public final class EvidenceFuzzer {
  /**
   * A part that can be replaced.
   *
   * @param signed whether the sample's keys sign the replacement, so that it may claim anything
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
  private record Part(byte[] sound, boolean signed, Function<byte[], Sample> replace) {}

  private static final List<Part> PARTS = parts();
  private static final List<List<Object>> SOUND_CLAIMS =
      PARTS.stream()
          .map(part -> claims(part.replace().apply(part.sound()).verifyLeniently()))
          .toList();

  private EvidenceFuzzer() {}

  /** Writes the valid inputs into a corpus folder. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    for (byte[] seed : seeds()) {
      Files.write(folder.resolve("seed-" + seed[0]), seed);
    }
  }

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  /** Returns false for a clean refusal, and throws for anything worse. */
  static boolean accepts(byte[] input) {
    if (input.length == 0) {
      return false;
    }
    int choice = Math.floorMod(input[0], PARTS.size());
    Part part = PARTS.get(choice);
    Verdict verdict =
        part.replace().apply(Arrays.copyOfRange(input, 1, input.length)).verifyLeniently();
    String text = verdict.toString();
    if (verdict.reasons().stream().anyMatch(reason -> reason.startsWith(Verifier.BUG))
        || text.chars().anyMatch(Character::isISOControl)) {
      throw new AssertionError("an unclean refusal: " + text);
    }
    if (verdict.accepted() && !part.signed() && !claims(verdict).equals(SOUND_CLAIMS.get(choice))) {
      throw new AssertionError("accepted what no key signed: " + claims(verdict));
    }
    return verdict.accepted();
  }

  static List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (Part part : PARTS) {
      seeds.add(Wire.big().number(1, seeds.size()).bytes(part.sound()).done());
    }
    return seeds;
  }

  private static List<Object> claims(Verdict verdict) {
    return List.of(
        verdict.kind(),
        verdict.measurement(),
        verdict.status(),
        verdict.debug(),
        verdict.signer(),
        verdict.product(),
        verdict.securityVersion(),
        verdict.purpose(),
        verdict.registers(),
        Wire.toHex(verdict.data()));
  }

  private static List<Part> parts() {
    byte[] pcr = OwnEvidence.extended(3, "rom");
    byte[] log = new BootLog().note("StartupLocality\0\3").measure(0, "rom").done();
    byte[] claims = OwnEvidence.CLAIMS.getBytes(UTF_8);
    Sample quote = OwnEvidence.quote(Wire.sha256(claims), Wire.sha256(pcr)).with("log", log);
    byte[] key = OwnEvidence.PLATFORM.getPublic().getEncoded();
    byte[] signature = quote.files().get("signature");
    Sample quoted =
        OwnEvidence.of("tpm", OwnEvidence.CLAIMS, key, quote.evidence(), signature, pcr, log);
    Sample software = OwnEvidence.software(OwnEvidence.CLAIMS);
    Sample snp = AmdMachine.sample();
    IntelMachine tdx = IntelMachine.of(Format.TDX_5, machine -> {});
    Sample intel = tdx.sample();

    List<Part> parts = new ArrayList<>();
    for (Sample sample : List.of(IntelMachine.sample(Format.SGX_3), intel, snp, quoted, software)) {
      parts.add(new Part(sample.evidence(), false, sample::withEvidence));
    }
    for (Sample sample : List.of(IntelMachine.of(Format.TDX_4, machine -> {}).bundled(), quote)) {
      parts.add(new Part(sample.evidence(), false, sample::withEvidence));
      sample.files().keySet().forEach(name -> parts.add(file(sample, name)));
    }
    parts.add(file(snp, "vcek.der"));
    parts.add(file(intel, "tcb-info.json"));
    parts.add(file(intel, "pck.crl"));
    parts.add(document(tdx, "tcb-info.json", "tcbInfo", tdx.tcbInfo()));
    parts.add(document(tdx, "identity.json", "enclaveIdentity", tdx.identity()));
    parts.add(
        new Part(
            tdx.signed(),
            true,
            body -> intel.withEvidence(quoteOf(machine -> machine.editSigned = sound -> body))));
    parts.add(
        new Part(
            IntelMachine.platform(5, 13),
            true,
            extension -> {
              Holder pck = IntelMachine.pck(IntelMachine.CA, extension);
              return intel.withEvidence(quoteOf(machine -> machine.certify(pck, IntelMachine.CA)));
            }));
    parts.add(
        new Part(
            new AmdMachine().signed(),
            true,
            body -> {
              AmdMachine machine = new AmdMachine();
              machine.editSigned = sound -> body;
              return snp.withEvidence(machine.report());
            }));
    return parts;
  }

  private static byte[] quoteOf(Consumer<IntelMachine> change) {
    return IntelMachine.of(Format.TDX_5, change).quote();
  }

  private static Part file(Sample sample, String name) {
    return new Part(sample.files().get(name), false, content -> sample.with(name, content));
  }

  private static Part document(IntelMachine machine, String file, String member, String sound) {
    Sample sample = machine.sample();
    return new Part(
        sound.getBytes(UTF_8),
        true,
        text -> sample.with(file, machine.response(member, new String(text, UTF_8))));
  }
}
