package dev.cleave.boundary.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.KeyPair;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;

/**
 * Wraps a P-256 key in the least certificate that TLS will carry. Only the key in it counts, so its
 * name and dates are fixed. The JDK has no public way to write one.
 */
final class SelfSigned {
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int OID = 0x06;
  private static final int UTF8_STRING = 0x0c;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;
  private static final int VERSION = 0xa0;

  private static final byte[] COMMON_NAME = {0x55, 4, 3};
  private static final byte[] ECDSA_WITH_SHA256 = {
    0x2a, (byte) 0x86, 0x48, (byte) 0xce, 0x3d, 4, 3, 2
  };

  private SelfSigned() {}

  static X509Certificate of(KeyPair keys) throws CertificateException {
    byte[] algorithm = der(SEQUENCE, der(OID, ECDSA_WITH_SHA256));
    byte[] name =
        der(SEQUENCE, der(SET, der(SEQUENCE, der(OID, COMMON_NAME), text(UTF8_STRING, "cleave"))));
    byte[] signed =
        der(
            SEQUENCE,
            der(VERSION, der(INTEGER, new byte[] {2})),
            der(INTEGER, new byte[] {1}),
            algorithm,
            name,
            der(
                SEQUENCE,
                text(UTC_TIME, "700101000000Z"),
                text(GENERALIZED_TIME, "99991231235959Z")),
            name,
            keys.getPublic().getEncoded());
    byte[] signature = der(BIT_STRING, new byte[1], Crypto.sign(keys.getPrivate(), signed));
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(
                new ByteArrayInputStream(der(SEQUENCE, signed, algorithm, signature)));
  }

  private static byte[] text(int tag, String text) {
    return der(tag, text.getBytes(UTF_8));
  }

  /** For fewer than 65,536 bytes. */
  private static byte[] der(int tag, byte[]... parts) {
    int length = 0;
    for (byte[] part : parts) {
      length += part.length;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    for (byte[] part : parts) {
      out.writeBytes(part);
    }
    return out.toByteArray();
  }
}
