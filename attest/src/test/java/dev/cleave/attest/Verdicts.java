package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;

/** Claims about verdicts. */
final class Verdicts {
  /** A change to collateral costs a whole check, so only -Dthorough tries every byte of it. */
  private static final int STEP = Boolean.getBoolean("thorough") ? 1 : 5;

  private Verdicts() {}

  static Verdict accepted(Verdict verdict) {
    assertThat(verdict.reasons()).isEmpty();
    assertThat(verdict.accepted()).isTrue();
    return verdict;
  }

  /** Refused on purpose, not by a crash, with all the words among the reasons. */
  static Verdict refused(Verdict verdict, String... words) {
    assertThat(isRefusal(verdict)).as("a clean refusal: %s", verdict).isTrue();
    for (String word : words) {
      assertThat(String.join("\n", verdict.reasons())).contains(word);
    }
    return verdict;
  }

  /** This one allowance makes the sample acceptable, and all the others together do not. */
  static Verdict needs(Allowance allowance, Sample sample) {
    accepted(sample.verify(allowance));
    Allowance[] others = EnumSet.complementOf(EnumSet.of(allowance)).toArray(Allowance[]::new);
    return refused(sample.verify(others), "--allow " + allowance + ",");
  }

  static void eachRefused(int count, IntFunction<Verdict> verdict) {
    assertThat(count).isPositive();
    assertThat(IntStream.range(0, count).parallel().filter(i -> !isRefusal(verdict.apply(i))))
        .as("the offsets that were not cleanly refused")
        .isEmpty();
  }

  /** Changes each of the evidence's first bytes in turn. */
  static void eachFlipRefused(Sample sample, int count) {
    Policy policy = lenient(sample);
    eachRefused(
        count, i -> Verifier.verify(Wire.flipped(sample.evidence(), i), policy, Sample.NOW));
  }

  /** Changes the bytes of one file in turn, up to its signature. */
  static void eachFlipRefused(Sample sample, String file) {
    byte[] content = sample.files().get(file);
    Policy rest = Unchecked.get(sample.without(file)::policy).allow(Allowance.values()).build();
    Function<byte[], Verdict> with =
        bytes -> {
          try {
            Policy policy = rest.toBuilder().collateral(file, bytes).build();
            return Verifier.verify(sample.evidence(), policy, Sample.NOW);
          } catch (IOException e) {
            return Verifier.refuse(new byte[0], e.getMessage());
          }
        };
    accepted(with.apply(content));
    eachRefused(endOfSigned(content) / STEP, i -> with.apply(Wire.flipped(content, i * STEP)));
  }

  /** In Intel's JSON, a certificate or a list. What follows has more than one valid spelling. */
  static int endOfSigned(byte[] file) {
    String text = new String(file, ISO_8859_1);
    if (text.startsWith("{")) {
      return text.lastIndexOf("signature");
    }
    ASN1Primitive first = ASN1Sequence.getInstance(file).getObjectAt(0).toASN1Primitive();
    String signed = new String(Unchecked.get(first::getEncoded), ISO_8859_1);
    return text.indexOf(signed) + signed.length();
  }

  static void eachTruncationRefused(Sample sample) {
    Policy policy = lenient(sample);
    eachRefused(
        sample.evidence().length,
        length -> Verifier.verify(Arrays.copyOf(sample.evidence(), length), policy, Sample.NOW));
  }

  private static Policy lenient(Sample sample) {
    Policy policy = Unchecked.get(sample::policy).allow(Allowance.values()).build();
    accepted(Verifier.verify(sample.evidence(), policy, Sample.NOW));
    return policy;
  }

  private static boolean isRefusal(Verdict verdict) {
    return !verdict.accepted()
        && verdict.reasons().stream()
            .allMatch(reason -> reason.contains(". ") && !reason.startsWith(Verifier.BUG));
  }
}
