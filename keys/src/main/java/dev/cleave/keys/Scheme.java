package dev.cleave.keys;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;

/**
 * The signatures that the host may ask for. Raw and weak ones are left out, so that it cannot use
 * the key to decrypt.
 */
enum Scheme {
  RSA_SHA256("SHA256withRSA", "RSA"),
  RSA_SHA384("SHA384withRSA", "RSA"),
  RSA_SHA512("SHA512withRSA", "RSA"),
  PSS_SHA256(Scheme.PSS, "RSA"),
  PSS_SHA384(Scheme.PSS, "RSA"),
  PSS_SHA512(Scheme.PSS, "RSA"),
  EC_SHA256("SHA256withECDSA", "EC"),
  EC_SHA384("SHA384withECDSA", "EC"),
  EC_SHA512("SHA512withECDSA", "EC");

  static final String PSS = "RSASSA-PSS";

  /** The JCA's names. */
  final String algorithm;

  final String keyKind;

  Scheme(String algorithm, String keyKind) {
    this.algorithm = algorithm;
    this.keyKind = keyKind;
  }

  /** The JDK's own. */
  Signature signature() throws GeneralSecurityException {
    Signature signature = Signature.getInstance(algorithm);
    if (algorithm.equals(PSS)) {
      signature.setParameter(parameters());
    }
    return signature;
  }

  /** Of a PSS scheme, as TLS fixes them. */
  PSSParameterSpec parameters() {
    return switch (this) {
      case PSS_SHA256 -> new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1);
      case PSS_SHA384 -> new PSSParameterSpec("SHA-384", "MGF1", MGF1ParameterSpec.SHA384, 48, 1);
      default -> new PSSParameterSpec("SHA-512", "MGF1", MGF1ParameterSpec.SHA512, 64, 1);
    };
  }
}
