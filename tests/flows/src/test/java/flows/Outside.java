package flows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;

/**
 * What a run gives the programs. Nothing here is marked: a value is secret only once a program puts
 * it in a marked place.
 */
public final class Outside {
  private Outside() {}

  /** Sixteen digits. */
  public static String text() {
    return System.getenv("FLOWS_VALUE");
  }

  public static byte[] bytes() {
    return text().getBytes(UTF_8);
  }

  /** The first four of the digits. */
  public static int number() {
    return Integer.parseInt(text().substring(0, 4));
  }

  /** A file in the granted folder. */
  public static Path file(String name) {
    return Path.of(System.getenv("FLOWS_FOLDER"), name);
  }

  /** The granted server. */
  public static InetSocketAddress server() {
    return new InetSocketAddress(
        InetAddress.getLoopbackAddress(), Integer.parseInt(System.getenv("FLOWS_PORT")));
  }

  /** On the host, prints whether a leaked key makes signatures that pass as the enclave's. */
  public static void forge(PrivateKey leaked, PublicKey genuine) throws GeneralSecurityException {
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(leaked);
    byte[] forged = signature.sign();
    signature.initVerify(genuine);
    System.out.println("The host can sign: " + signature.verify(forged));
  }
}
