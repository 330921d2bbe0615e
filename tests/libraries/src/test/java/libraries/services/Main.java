package libraries.services;

import dev.cleave.Trusted;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.util.Date;
import java.util.List;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.crypto.dsig.CanonicalizationMethod;
import javax.xml.crypto.dsig.DigestMethod;
import javax.xml.crypto.dsig.Reference;
import javax.xml.crypto.dsig.SignatureMethod;
import javax.xml.crypto.dsig.Transform;
import javax.xml.crypto.dsig.XMLSignatureFactory;
import javax.xml.crypto.dsig.dom.DOMSignContext;
import javax.xml.crypto.dsig.spec.C14NMethodParameterSpec;
import javax.xml.crypto.dsig.spec.TransformParameterSpec;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;

/** Parts of the JDK that native code, providers and reflection hold together. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.random());
    System.out.println(Inside.introspect());
    System.out.println(Inside.sign());
  }
}

@Trusted
final class Inside {
  /** Seeding it lists the network's interfaces. */
  static int random() throws Exception {
    return SecureRandom.getInstance("SHA1PRNG").nextInt(1);
  }

  static String introspect() {
    return Date.class.getMethods().length
        + " "
        + (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() > 0);
  }

  static String sign() throws Exception {
    Document document =
        DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument();
    document.appendChild(document.createElementNS("urn:test", "order"));
    XMLSignatureFactory factory = XMLSignatureFactory.getInstance("DOM");
    Reference whole =
        factory.newReference(
            "",
            factory.newDigestMethod(DigestMethod.SHA256, null),
            List.of(factory.newTransform(Transform.ENVELOPED, (TransformParameterSpec) null)),
            null,
            null);
    SecretKey key = new SecretKeySpec(new byte[32], "HmacSHA256");
    factory
        .newXMLSignature(
            factory.newSignedInfo(
                factory.newCanonicalizationMethod(
                    CanonicalizationMethod.EXCLUSIVE, (C14NMethodParameterSpec) null),
                factory.newSignatureMethod(SignatureMethod.HMAC_SHA256, null),
                List.of(whole)),
            null)
        .sign(new DOMSignContext(key, document.getDocumentElement()));
    return document.getDocumentElement().getTextContent();
  }
}
