package dev.cleave.attest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.trust.Roots;
import java.security.cert.X509Certificate;
import org.junit.jupiter.api.Test;

/** A change to a trust anchor must be made twice. */
class RootsTest {
  @Test
  void theBuiltInRootsAreThoseThatTheVendorsPublish() {
    assertThat(Roots.intel())
        .map(RootsTest::fingerprint)
        .containsExactly("44a0196b2b99f889b8e149e95b807a350e7424964399e885a7cbb8ccfab674d3");
    assertThat(Roots.amd())
        .map(RootsTest::fingerprint)
        .containsExactly(
            "69d063b45344d26a2e94e1f4210de49ef555308287d4c174445c95639a540bcd",
            "4c6598d19c18719c5dfd4a7d335f674e5bfe1d8f800cea2cf270c10d103db2f1",
            "1f084161a44bb6d93778a904877d4819cafa5d05ef4193b2ded9dd9c73dd3f6a");
  }

  private static String fingerprint(X509Certificate root) {
    return Wire.toHex(Wire.sha256(Unchecked.get(root::getEncoded)));
  }
}
