package dev.cleave.attest.intel;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Refusal;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;

/**
 * What Intel certifies about a platform, in the SGX extension of its PCK certificate.
 *
 * @param fmspc the processor's family, model and stepping, and the platform's type
 */
record Platform(Bytes fmspc, Bytes pceId, List<Integer> components, int pceSvn) {
  static final int COMPONENTS = 16;

  private static final String SGX = "1.2.840.113741.1.13.1";
  private static final String TCB = SGX + ".2";

  static boolean isPck(X509Certificate certificate) {
    return certificate.getExtensionValue(SGX) != null;
  }

  static Platform of(X509Certificate pck) throws Refusal {
    try {
      ASN1Sequence sgx =
          ASN1Sequence.getInstance(
              ASN1OctetString.getInstance(pck.getExtensionValue(SGX)).getOctets());
      ASN1Sequence tcb = ASN1Sequence.getInstance(member(sgx, TCB));
      List<Integer> components = new ArrayList<>();
      for (int i = 1; i <= COMPONENTS; i++) {
        components.add(number(tcb, TCB + "." + i));
      }
      return new Platform(
          octets(sgx, SGX + ".4"), octets(sgx, SGX + ".3"), components, number(tcb, TCB + ".17"));
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException e) {
      throw malformed("is malformed");
    }
  }

  private static int number(ASN1Sequence pairs, String oid) throws Refusal {
    return ASN1Integer.getInstance(member(pairs, oid)).intValueExact();
  }

  private static Bytes octets(ASN1Sequence pairs, String oid) throws Refusal {
    return Bytes.of(ASN1OctetString.getInstance(member(pairs, oid)).getOctets());
  }

  private static ASN1Encodable member(ASN1Sequence pairs, String oid) throws Refusal {
    for (ASN1Encodable element : pairs) {
      ASN1Sequence pair = ASN1Sequence.getInstance(element);
      if (pair.size() == 2 && new ASN1ObjectIdentifier(oid).equals(pair.getObjectAt(0))) {
        return pair.getObjectAt(1);
      }
    }
    throw malformed("lacks " + oid);
  }

  private static Refusal malformed(String how) {
    return new Refusal(
        "the PCK certificate's SGX extension " + how, "Get the certificate again from Intel.");
  }
}
